<config level="2"/>

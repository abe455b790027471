<?xml version="1.0" encoding="UTF-8"?>
<suite name="bank" parallel="methods" thread-count="2">
  <test name="all">
    <packages>
      <package name="bank"/>
    </packages>
  </test>
</suite>

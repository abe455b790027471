<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE suite SYSTEM "https://testng.org/testng-1.0.dtd">
<suite name="bank" parallel="methods" thread-count="2">
  <test name="all">
    <packages>
      <package name="bank"/>
    </packages>
  </test>
</suite>

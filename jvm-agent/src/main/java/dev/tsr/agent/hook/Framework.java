package dev.tsr.agent.hook;

/** The adapters, by name, since each can be loaded only beside its framework. */
public enum Framework {
  PLATFORM("platform.PlatformAdapter", "org.junit.platform.engine.TestDescriptor"),
  JUNIT4("junit4.Junit4Adapter", "org.junit.runner.Runner"),
  JUNIT3("junit3.Junit3Adapter", "junit.framework.Test"),
  TESTNG("testng.TestNgAdapter", "org.testng.TestNG"),
  CONTEXTS("container.ContextsAdapter", "java.lang.Object"),
  BEANS("container.BeansAdapter", "java.lang.Object"),
  MOCKS("mock.MocksAdapter", "java.lang.Object"),
  SERVICES("service.ServicesAdapter", "java.lang.Object"),
  JDBC("jdbc.JdbcAdapter", "java.sql.Connection");

  public final String adapter;

  /** A class whose loader has all that the adapter links against. */
  public final String anchor;

  Framework(String adapter, String anchor) {
    this.adapter = "dev.tsr.agent.framework." + adapter;
    this.anchor = anchor;
  }
}

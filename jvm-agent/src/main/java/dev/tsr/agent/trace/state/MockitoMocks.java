package dev.tsr.agent.trace.state;

import java.lang.reflect.Method;

/** The mocks of Mockito, from release 2 on. */
final class MockitoMocks extends Mocks {
  /** Where a generated class keeps its handler, which each reset replaces. */
  static final String HANDLER = "mockitoInterceptor";

  private final Method details;
  private final Method isMock;
  private final Method stubbings;
  private final Method calls;

  MockitoMocks(ClassLoader loader) throws ReflectiveOperationException {
    Class<?> mockito = Class.forName("org.mockito.Mockito", false, loader);
    details = mockito.getMethod("mockingDetails", Object.class);
    isMock = details.getReturnType().getMethod("isMock");
    stubbings = details.getReturnType().getMethod("getStubbings");
    calls = details.getReturnType().getMethod("getInvocations");
  }

  @Override
  long digestOf(Object object) throws ReflectiveOperationException {
    Object mock = details.invoke(null, object);
    return (Boolean) isMock.invoke(mock)
        ? 1 + digest(stubbings.invoke(mock)) + digest(calls.invoke(mock))
        : 0;
  }

  @Override
  boolean isOpen(Object scope, Object mocked) throws ReflectiveOperationException {
    return !(Boolean) scope.getClass().getMethod("isClosed").invoke(scope);
  }
}

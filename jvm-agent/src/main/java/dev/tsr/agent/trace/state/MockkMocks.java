package dev.tsr.agent.trace.state;

import dev.tsr.agent.framework.Getters;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Map;

/** The mocks of MockK, which keeps a stub for each in one repository. */
final class MockkMocks extends Mocks {
  private final Object repository;
  private final Method stubOf;
  private final Field answers;
  private final Field calls;

  /** The mocks that chains of calls return, as in {@code every { car.door().isOpen() }}. */
  private final Field children;

  MockkMocks(ClassLoader loader) throws ReflectiveOperationException {
    Class<?> gateway = Class.forName("io.mockk.impl.JvmMockKGateway", false, loader);
    Object companion = gateway.getField("Companion").get(null);
    repository = Getters.get(companion, "getDefaultImplementation", "getStubRepo");
    stubOf = repository.getClass().getMethod("get", Object.class);
    Class<?> stub = Class.forName("io.mockk.impl.stub.MockKStub", false, loader);
    answers = stub.getDeclaredField("answers");
    calls = stub.getDeclaredField("recordedCalls");
    children = stub.getDeclaredField("childs");
    Field.setAccessible(new Field[] {answers, calls, children}, true);
  }

  @Override
  long digestOf(Object object) throws ReflectiveOperationException {
    Object stub = stubOf.invoke(repository, object);
    if (!answers.getDeclaringClass().isInstance(stub)) {
      return 0;
    }
    long sum = 1 + digest(answers.get(stub)) + digest(calls.get(stub));
    for (Object child : ((Map<?, ?>) children.get(stub)).values().toArray()) {
      sum += digestOf(child);
    }
    return sum;
  }

  @Override
  boolean isOpen(Object stub, Object mocked) throws ReflectiveOperationException {
    return stubOf.invoke(repository, mocked) == stub;
  }
}

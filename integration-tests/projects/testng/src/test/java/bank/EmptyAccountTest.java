package bank;

import org.testng.annotations.BeforeClass;

public class EmptyAccountTest extends AccountTest {
  @BeforeClass
  public void setUp() {
    System.out.println("EmptyAccountTest sets up");
  }

  @Override
  int opening() {
    return 0;
  }
}

package text;

import org.junit.runner.Description;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunNotifier;

@RunWith(StoryTest.StoryRunner.class)
public class StoryTest {
  public boolean tells() {
    return new Text().trim(" ").isEmpty();
  }

  /** Takes no filter. */
  public static class StoryRunner extends Runner {
    private final Description story = Description.createTestDescription(StoryTest.class, "tells");

    public StoryRunner(Class<?> type) {}

    @Override
    public Description getDescription() {
      Description root = Description.createSuiteDescription(StoryTest.class);
      root.addChild(story);
      return root;
    }

    @Override
    public void run(RunNotifier notifier) {
      notifier.fireTestStarted(story);
      if (!new StoryTest().tells()) {
        notifier.fireTestFailure(new Failure(story, new AssertionError()));
      }
      notifier.fireTestFinished(story);
    }
  }
}

package dev.tsr.it.affected;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.affected.Affected.PRICE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachTool;
import dev.tsr.it.harness.EachToolIfExhaustive;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Io;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands of the recipes for CI, each job on a checkout of its own. */
class RecipesTest {
  private static final String CACHED = "tsr-cache";

  /** A recipe's {@code mvn} commands, and those of its variables that are constants. */
  private record Recipe(List<String> commands, List<List<String>> variables) {
    static Recipe of(String file) {
      String text = text(file);
      return new Recipe(
          groups("mvn ([^'\n]+)", text),
          find("(?m)^ +(TSR_\\w+)(?::| =) '?([\\w.-]+)'?$", text).stream()
              .map(match -> List.of(match.group(1), match.group(2)))
              .toList());
    }

    /** A fresh checkout of {@code commit}, with the cache restored. */
    Project job(Project commit, Path cache) {
      Project checkout = commit.checkOut("job");
      for (List<String> variable : variables) {
        checkout = checkout.withEnv(variable.get(0), variable.get(1));
      }
      copy(cache, checkout.path(CACHED));
      return checkout;
    }
  }

  /** Without its comments. */
  private static String text(String file) {
    String text = Io.get(() -> Files.readString(Path.of("../docs/ci", file)));
    return text.replace("\r", "").replaceAll("(?m)^ *(#|//).*\n", "");
  }

  private static List<MatchResult> find(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().toList();
  }

  private static List<String> groups(String pattern, String text) {
    return find(pattern, text).stream().map(match -> match.group(1)).toList();
  }

  private static Build run(Project job, String command) {
    String[] words = command.split(" ");
    return job.run(words[0], Arrays.copyOfRange(words, 1, words.length)).passes();
  }

  private static void copy(Path from, Path to) {
    Io.run(() -> FileUtils.copyDirectory(from.toFile(), to.toFile()));
  }

  @Test
  void theRecipesForOneNodeAreAlike() {
    assertThat(Recipe.of("github.yml").variables).hasSize(2);
    assertThat(List.of(Recipe.of("gitlab.yml"), Recipe.of("Jenkinsfile")))
        .containsOnly(Recipe.of("github.yml"));
  }

  @Test
  void onGitHubOnlyEventsWithACacheOfTheirOwnBuildAChangeAndOnlyAPushSaves() {
    for (String text : List.of(text("github.yml"), text("github-shards.yml"))) {
      String events = groups("(?ms)^on:\n(.*?)\n\n", text).get(0);
      assertThat(groups("(?m)^  (\\w+):", events)).containsExactly("pull_request", "push");
      assertThat(events).contains("branches: [main]");
      // The plain action saves too, and an artifact of another run could be anyone's.
      assertThat(text).doesNotContain("actions/cache@", "run-id:");
      String guarded = "if: always\\(\\) && github.event_name == 'push'\n((?!if: ).+\n)*?.*";
      assertThat(find("actions/cache/save", text)).hasSize(1);
      assertThat(text).containsPattern(guarded + "actions/cache/save");
    }
  }

  @Test
  void onGitLabAndJenkinsEveryJobTakesTheLedgerFromTheArtifactsOfTheMainBranch() {
    String gitLab = text("gitlab.yml");
    assertThat(gitLab).doesNotContainPattern("(?m)^ *(cache|needs):");
    assertThat(groups("/jobs/artifacts/(.*)&", gitLab))
        .containsExactly("$CI_DEFAULT_BRANCH/download?job=test-main");
    assertThat(Stream.of(gitLab.split("\n\n")).filter(job -> job.contains(CACHED + "/")))
        .singleElement()
        .satisfies(job -> assertThat(job).startsWith("test-main:"))
        .extracting(job -> groups("- if: (.*)", job))
        .isEqualTo(List.of("$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH"));

    String jenkins = text("Jenkinsfile");
    assertThat(groups("projectName: '(.*?)'", jenkins)).containsExactly("/app/main");
    assertThat(jenkins).containsSubsequence("deleteDir()", "copyArtifacts", "mvn");
    assertThat(groups("(\\S+ \\S+ \\S+) archiveArtifacts", jenkins))
        .containsExactly("(env.BRANCH_NAME == 'main')");
  }

  @Test
  void ofTheBuildFolderOnlyThePagesAndTheSummaryAreShown() {
    Stream<String> files =
        Stream.of("github.yml", "github-shards.yml", "gitlab.yml", "Jenkinsfile");
    assertThat(files.flatMap(file -> groups("(target[\\w/.*]*)", text(file)).stream()))
        .containsOnly("target/tsr/run.html", "target/tsr/costs.html", "target/tsr/summary.md");
  }

  @Exhaustive
  @Test
  void oneCachedFolderServesTrustedBuildsAndOthers(@TempDir Path cache) {
    Recipe recipe = Recipe.of("github.yml");
    Project commit = Shop.fresh(Maven.current());
    Project main = recipe.job(commit, cache);
    run(main, recipe.commands.get(0)).ranExactly(ALL);
    assertThat(main.output("tsr/summary.md")).exists();
    copy(main.path(CACHED), cache);

    Affected.editPrice(commit);
    Project fork = recipe.job(commit, cache).withEnv("TSR_READ_ONLY", "true");
    run(fork, recipe.commands.get(0)).ranExactly(PRICE);
    assertThat(FileUtils.sizeOf(fork.path(CACHED).toFile()))
        .isEqualTo(FileUtils.sizeOf(cache.toFile()));
    run(recipe.job(commit, cache), recipe.commands.get(1)).ranExactly(ALL);
  }

  @Exhaustive
  @Test
  void shardsRunEachTestOnceAndTheirFoldersMerge(@TempDir Path cache, @TempDir Path gathered) {
    Recipe recipe = Recipe.of("github-shards.yml");
    Project commit = Shop.fresh(Maven.current());
    Project planner = recipe.job(commit, cache);
    run(planner, recipe.commands.get(0)).ranExactly(Set.of());
    List<String> ran = new ArrayList<>();
    for (int shard = 1; shard <= 4; shard++) {
      Project node = recipe.job(commit, cache);
      node.write("tsr-plan.json", planner.read("tsr-plan.json"));
      String command = recipe.commands.get(1).replace("${{ matrix.shard }}", "" + shard);
      ran.addAll(run(node, command).invocations());
      copy(node.path(CACHED), gathered);
    }
    assertThat(ran).containsExactlyInAnyOrderElementsOf(ALL);
    Affected.ranNothing(recipe.job(commit, gathered).test());
  }

  @EachToolIfExhaustive
  void aPlanPartsTheSlowClassesWhateverLedgerEachNodeHas(BuildTool tool) {
    Project shop = Affected.learnedShop(tool);
    shop.run(Goal.PLAN, "tsr.shards=2", "tsr.mode=full", "tsr.plan=plan.json")
        .passes()
        .ranExactly(Set.of())
        .says("dealt 3 test classes to 2 shards of about ");
    Project bare = shop.withEnv("TSR_PLAN", "plan.json").checkOut("bare");
    bare.delete(".tsr");
    Set<String> first = bare.test("tsr.shard=1/2").ran();
    Set<String> second = shop.test("tsr.shard=2/2", "tsr.plan=plan.json", "tsr.keep=*").ran();
    assertThat(first).doesNotContainAnyElementsOf(second).hasSize(ALL.size() - second.size());
    assertThat(first.contains(Shop.ROUNDING)).isNotEqualTo(first.contains(Shop.LAST_ITEM));
  }

  @Exhaustive
  @EachTool
  void aMissingPlanOrOneForOtherShardsFailsTheBuild(BuildTool tool) {
    Project shop = Affected.learnedShop(tool).withEnv("TSR_PLAN", "plan.json");
    shop.run(Goal.TEST, "tsr.shard=1/2").fails().says("there is no ", tool.name(Goal.PLAN));
    shop.write("plan.json", "\uFEFF{\"version\": 1, \"shards\": 3,\r\n\"classes\": {}}");
    shop.run(Goal.TEST, "tsr.shard=1/2").fails().says("it is for 3 shards, but tsr.shard is 1/2");
  }
}

package ptahydb.tests.structure;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.tests.harness.Outcome;
import ptahydb.tests.harness.Project;

/** What each module may depend on: our modules by the module graph, libraries by their classes. */
class ModuleBoundariesTest {
  private static final String SHIPPED_MODULES = "handwritten/plugin/src/packaging/modules.txt";
  private static final Pattern OUR_JAR = Pattern.compile("([a-z]+)-0\\.jar");

  @BeforeAll
  static void build() {
    assertThat(Project.executable()).exists();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "proto, ''",
    "codegen, ''",
    "handwritten/kernel, ''",
    "generated, kernel proto",
    "handwritten/engine, kernel proto generated",
    "handwritten/database, kernel proto generated engine",
    "oracle/workbench, proto",
    "oracle/recorder, proto workbench",
    "integration/bench, proto workbench recorder sandbox",
    "integration/sandbox, proto"
  })
  void aModuleRunsWithOnlyTheModulesBelowIt(String module, String allowed) throws Exception {
    String classPath = Files.readString(target(module).resolve("classpath.txt"));

    assertThat(ourModulesAmong(classPath.split(File.pathSeparator))).isSubsetOf(allowed.split(" "));
  }

  @Test
  void theExecutableHoldsTheProviderAndNeitherStandIn(@TempDir Path unpacked) throws Exception {
    var command = new ProcessBuilder(Project.executable().toString(), "--version");
    command.environment().put("PTAH_YDB_CACHE_DIR", unpacked.toString());
    assertThat(Outcome.of(command).status()).isZero();

    try (Stream<Path> files = Files.walk(unpacked)) {
      assertThat(ourModulesAmong(files.map(Path::toString).toArray(String[]::new)))
          .containsExactlyInAnyOrder(
              "proto", "kernel", "generated", "engine", "database", "plugin");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"kernel", "engine", "database", "plugin"})
  void theProviderUsesOnlyTheJdkModulesItShips(String module) throws Exception {
    String classes = target("handwritten/" + module).resolve("classes").toString();
    var used = new StringWriter();
    var output = new PrintWriter(used);

    ToolProvider.findFirst("jdeps")
        .orElseThrow()
        .run(output, output, "--print-module-deps", "--ignore-missing-deps", classes);

    assertThat(Files.readAllLines(Project.ROOT.resolve(SHIPPED_MODULES)))
        .contains(used.toString().strip().split(",", -1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"handwritten/kernel", "generated", "handwritten/engine"})
  void offlineCodeCannotOpenAConnectionOrAFile(String module) {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "io.grpc..",
            "io.netty..",
            "tech.ydb.core..",
            "javax.net..",
            "java.net.http..",
            "java.nio.channels..",
            "java.nio.file..")
        .orShould()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.net\\.(.*Socket|URL|InetAddress)|java\\.io\\.(RandomAccess)?File.*"
                + "|java\\.lang\\.Process.*")
        .check(classesOf(module));
  }

  @Test
  void theSandboxUsesYdbsMessagesButNotItsClients() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching("tech\\.ydb\\.(?!proto\\.).*")
        .check(classesOf("integration/sandbox"));
  }

  private static List<String> ourModulesAmong(String[] paths) {
    return Stream.of(paths)
        .map(path -> OUR_JAR.matcher(new File(path).getName()))
        .filter(name -> name.matches())
        .map(name -> name.group(1))
        .toList();
  }

  private static JavaClasses classesOf(String module) {
    return new ClassFileImporter().importPath(target(module).resolve("classes"));
  }

  private static Path target(String module) {
    return Project.ROOT.resolve(module).resolve("target");
  }
}

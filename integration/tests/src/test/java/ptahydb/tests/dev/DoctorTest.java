package ptahydb.tests.dev;

import static org.assertj.core.api.Assertions.assertThat;
import static ptahydb.tests.dev.Site.apply;
import static ptahydb.tests.dev.Site.table;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ptahydb.sandbox.Sandbox;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.fault.Fault;
import ptahydb.tests.harness.Host;
import ptahydb.tests.harness.Outcome;
import ptahydb.tests.harness.Project;
import ptahydb.tests.live.Authority;
import ptahydb.tests.live.LockNodeAdmin;
import ptahydb.workbench.host.SessionLock;
import tech.ydb.proto.coordination.ConsistencyMode;
import tech.ydb.proto.scheme.SchemeOperationProtos.Entry;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class DoctorTest {
  private static final String SECRET = "canary-7f3a";

  @TempDir private Path files;

  private static Outcome doctor(Map<String, String> environment, String... arguments) {
    var command = new ProcessBuilder(Project.executable().toString(), "doctor");
    command.command().addAll(List.of(arguments));
    command.environment().clear();
    command.environment().putAll(environment);
    Outcome outcome = Outcome.of(command);
    assertThat(outcome.out() + outcome.err()).doesNotContain(SECRET);
    return outcome;
  }

  /** Each check as one line. One that is not sound must say what to do. */
  private static List<String> checks(JsonNode report) {
    return report
        .get("checks")
        .valueStream()
        .map(check -> {
          String status = check.get("status").asString();
          assertThat(check.has("fix")).as("%s", check).isEqualTo(status.matches("warning|problem"));
          return "%s %s: %s"
              .formatted(status, check.get("topic").asString(), check.get("detail").asString());
        })
        .toList();
  }

  private static JsonNode json(Outcome outcome, int status) {
    assertThat(outcome.status()).as("%s", outcome).isEqualTo(status);
    JsonNode report = JsonMapper.shared().readTree(outcome.out());
    assertThat(report.get("healthy").asBoolean()).isEqualTo(status == 0);
    return report;
  }

  private static Outcome ptah(Site site, String command, Object file) {
    var words = new ArrayList<>(List.of(command.split(" ")));
    words.addAll(List.of(file.toString(), "--db-url", site.sandbox.url()));
    return Host.runWorkbench(words);
  }

  @Test
  void itNamesWhatBrokenRunsLeftAndChangesNothing() throws Exception {
    try (var site = new Site("EnableExternalDataSources")) {
      Path rebuild = Project.ROOT.resolve("examples/tables/rebuild");
      String rebuilding = "schema apply --auto-approve --allow-table-rebuild --schema-file";
      ptah(site, rebuilding, rebuild.resolve("1-created.yaml")).statements();
      site.controls.interfere(request ->
          request.name().contains("RenameTables") ? Fault.parse("drop-before") : Fault.NONE);
      assertThat(ptah(site, rebuilding, rebuild.resolve("2-changed.yaml")).status()).isEqualTo(1);
      Files.writeString(
          files.resolve("0000000001_a.up.sql"),
          table("t") + ";\nUPDATE missing SET a = '" + SECRET + "';");
      Files.writeString(files.resolve("0000000001_a.down.sql"), "");
      assertThat(ptah(site, "migrations up --migrations-dir", files).status()).isEqualTo(1);
      apply(site.database, "ALTER TABLE t ADD INDEX __ptah_next_by_n GLOBAL ON (n)");
      site.realm("forgotten");

      try (SessionLock _ = site.database.lock("ptah_schema_apply", Optional.empty())) {
        int before = site.position();
        List<String> paths = site.paths();
        Set<String> calls = ConcurrentHashMap.newKeySet();
        site.controls.interfere(request -> {
          calls.add(request.name());
          return Fault.NONE;
        });

        JsonNode report = json(doctor(Map.of(), site.sandbox.url(), "--json"), 1);

        assertThat(String.join("\n", checks(report)))
            .containsSubsequence(
                "ok server: YDB 26.2.1.14, release line 26.2",
                "ok capabilities: ",
                "external_data_sources",
                "warning locks: lock \"ptah_schema_apply\" is held by coordination session",
                "problem history: migration \"1\" (1 of 2 units) is unfinished",
                "warning leftovers: scratch table",
                "visits",
                "warning leftovers: index \"__ptah_next_by_n\"",
                "warning leftovers: the rebuild of table \"visits\" is unfinished",
                "warning leftovers: dev realm \"ptah_dev/forgotten\"");
        assertThat(report.at("/capabilities/external_data_sources").toString())
            .isEqualTo("{\"enabled\":true,\"flags\":{\"EnableExternalDataSources\":true}}");
        assertThat(site.writesSince(before)).isEmpty();
        assertThat(site.paths()).isEqualTo(paths);
        assertThat(calls).contains("DESCRIBE_SEMAPHORE").doesNotContain("ACQUIRE_SEMAPHORE");
      }
    }
  }

  @Test
  void oneProblemHidesNoCheckThatCanGoOnAndNoRealmOrLockNodeIsMade() throws Exception {
    try (var site = new Site();
        var deaf = new Socket()) {
      deaf.bind(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0));
      String address =
          "ydb://127.0.0.1:%d/local?dev_realm=r1&monitoring=http://127.0.0.1:%d"
              .formatted(site.sandbox.port(), deaf.getLocalPort());

      List<String> checks = checks(json(doctor(Map.of(), "--json", address), 1));

      assertThat(checks)
          .filteredOn(check -> !check.startsWith("ok "))
          .singleElement()
          .asString()
          .startsWith("problem capabilities: cannot read the feature flags");
      assertThat(site.paths()).isEmpty();

      site.controls.plant("ptah_locks", Entry.Type.RTMR_VOLUME);
      assertThat(checks(json(doctor(Map.of(), "--json", site.sandbox.url()), 1)))
          .anyMatch(check -> check.matches("problem locks: .*holds another kind of object"))
          .anyMatch(check -> check.startsWith("problem schema: \"ptah_locks\""))
          .contains("skipped leftovers: not reached");
    }
  }

  @Test
  void itJudgesAtlasHistoryRepeatablesAndARelaxedLockNode() throws Exception {
    try (var site = new Site()) {
      Files.writeString(files.resolve("R__good.sql"), table("t"));
      Files.writeString(files.resolve("R__poor.sql"), "UPDATE missing SET a = '" + SECRET + "'");
      assertThat(ptah(site, "migrations up --migrations-dir", files).status()).isEqualTo(1);
      apply(
          site.database,
          """
          CREATE TABLE atlas_schema_revisions (version Utf8 NOT NULL, description Utf8 NOT NULL,
            type Int64 NOT NULL, applied Int64 NOT NULL, total Int64 NOT NULL, executed_at Timestamp NOT NULL,
            execution_time Int64 NOT NULL, error Utf8, error_stmt Utf8, hash Utf8 NOT NULL, partial_hashes Utf8,
            operator_version Utf8 NOT NULL, PRIMARY KEY (version))
          """);
      for (String revision :
          List.of("'whole'u, 2, NULL", "'half'u, 1, NULL", "'failed'u, 2, '" + SECRET + "'u")) {
        apply(
            site.database,
            """
            INSERT INTO atlas_schema_revisions (version, applied, error, total, description, type, executed_at, execution_time, hash, operator_version)
            VALUES (%s, 2, 'd'u, 2, Timestamp('2026-01-02T03:04:05Z'), 1, 'h'u, 'v'u)
            """
                .formatted(revision));
      }
      try (var node = new LockNodeAdmin(site.sandbox.url())) {
        node.drop();
        node.create(ConsistencyMode.CONSISTENCY_MODE_RELAXED);
      }

      assertThat(checks(json(doctor(Map.of(), "--json", site.sandbox.url()), 1)))
          .filteredOn(check -> !check.startsWith("ok "))
          .satisfiesExactly(
              check -> assertThat(check).contains("problem locks", "read consistency RELAXED"),
              check -> assertThat(check).contains("problem history: migration \"failed\" (2 of 2"),
              check -> assertThat(check).contains("problem history: migration \"half\" (1 of 2"),
              check ->
                  assertThat(check).contains("problem history: repeatable migration \"poor\""));
    }
  }

  @Test
  void underTlsEachLayerThatFailsIsNamedAndNoCredentialIs() throws Exception {
    var authority = new Authority(files, "ours");
    var options =
        new Sandbox.Options(
            0,
            Release.of("25.1.4.7", Map.of()),
            Duration.ZERO,
            Map.of("ann", SECRET),
            authority.issue("127.0.0.1", 3));
    try (var sandbox = new Sandbox(options)) {
      String address = "ydbs://ann:%s@127.0.0.1:%d/local".formatted(SECRET, sandbox.port());
      String roots = authority.root().toString();

      Outcome sound =
          doctor(Map.of("PTAH_YDB_URL", address + "\n", "YDB_SSL_ROOT_CERTIFICATES_FILE", roots));
      assertThat(sound.status()).as("%s", sound).isZero();
      assertThat(sound.err()).isEmpty();
      assertThat(sound.out().replaceAll(" +", " "))
          .containsSubsequence(
              "warning tls TLSv1.3, with a trusted certificate",
              "fix: renew",
              "ok login connected to \"/local\" with a user and a password",
              "release line 25.1",
              "fix: add monitoring=",
              "off vector_indexes EnableVectorIndex=?",
              "Problems: 0. Warnings: 2.");

      assertThat(
              checks(
                  json(
                      doctor(
                          Map.of("SSL_CERT_FILE", new Authority(files, "theirs").root().toString()),
                          "--json",
                          address),
                      1)))
          .anyMatch(
              check -> check.startsWith("problem tls: the server's certificate is not trusted"))
          .contains("skipped login: not reached");
      assertThat(
              checks(
                  json(
                      doctor(Map.of("SSL_CERT_FILE", roots), "--json", address.replace("@", "x@")),
                      1)))
          .anyMatch(check -> check.matches("problem login: .*password is wrong"))
          .contains("skipped history: not reached");
    }
  }
}

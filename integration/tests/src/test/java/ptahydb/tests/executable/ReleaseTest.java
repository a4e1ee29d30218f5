package ptahydb.tests.executable;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.SimpleFileServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ptahydb.tests.harness.Outcome;
import ptahydb.tests.harness.Project;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.wire.Description;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A release, taken from a mirror by the steps of Ptah's installer. */
class ReleaseTest {
  private static final String NAME = "ptah-plugin-ydb";
  private static final String NOBODY = "65534";

  @TempDir static Path store;
  private static Description described;
  private static HttpServer mirror;
  private static Map<String, String> checksums;
  private static JsonNode manifest;

  @BeforeAll
  static void publish() throws Exception {
    described = RunningProvider.shared().host().description();
    succeed(script("release"), described.getVersion());
    mirror =
        SimpleFileServer.createFileServer(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            Project.ROOT.resolve("dist/release"),
            SimpleFileServer.OutputLevel.NONE);
    mirror.start();
    checksums =
        new String(download("checksums.txt"), UTF_8)
            .lines()
            .collect(Collectors.toMap(line -> line.substring(66), line -> line.substring(0, 64)));
    manifest = document("ptah-provider.json");
  }

  @AfterAll
  static void stop() {
    mirror.stop(0);
  }

  @Test
  void theDocumentsSayWhatDescribeSays() throws Exception {
    assertThat(manifest.get("schema").asInt()).isEqualTo(1);
    assertThat(manifest.get("provider_id").asString()).isEqualTo(described.getProviderId());
    assertThat(manifest.get("version").asString()).isEqualTo(described.getVersion());
    assertThat(manifest.at("/min_contract/major").asInt())
        .isEqualTo(described.getMinContract().getMajor());
    assertThat(manifest.at("/min_contract/minor").asInt())
        .isEqualTo(described.getMinContract().getMinor());
    assertThat(manifest.get("engines").valueStream().map(JsonNode::asString))
        .containsExactly(described.getEngines(0).getId());
    assertThat(document("release-lines.json").findValuesAsString("line"))
        .isEqualTo(
            described.getEngines(0).getReleaseLinesList().stream()
                .map(line -> line.getLine())
                .toList());
    assertThat(checksums)
        .containsKeys(manifest.findValuesAsString("archive").toArray(String[]::new));
  }

  @Test
  void theBillOfMaterialsNamesTheRuntimeAndTheLibraries() throws Exception {
    JsonNode bill = document(ownArtifact().get("archive").asString() + ".cdx.json");

    assertThat(bill.get("components").findValuesAsString("name"))
        .contains("openjdk", "grpc-netty", "protobuf-java")
        .doesNotContain("h2", "picocli");
    assertThat(bill.findValuesAsString("purl"))
        .anyMatch(purl -> purl.matches("pkg:maven/io\\.grpc/grpc-netty@[0-9.]+"));
  }

  @Test
  void theOneFileAppliesEverythingForAnOrdinaryUser() throws Exception {
    Path installed = install();
    Path providers = store.resolve("providers.json");
    Files.writeString(providers, Outcome.of(Launcher.bare(installed, "manifest")).out());
    if (System.getProperty("user.name").equals("root")) {
      handToNobody(installed, providers);
    }

    String printed =
        succeed(
            "env",
            "PTAH_SECRET_STORAGE_KEY=key",
            "PTAH_SECRET_APP=password",
            script("workbench"),
            "schema",
            "apply",
            "--provider-config=" + providers,
            "--schema-file=" + Project.ROOT.resolve("examples/everything/1-created.yaml"),
            "--auto-approve");

    assertThat(printed).contains("CREATE TABLE", "Second plan: Schema is synced");
  }

  @Test
  void aVersionThatPtahWouldRefuseIsRefused() {
    for (String version : List.of("v1.0.0", "1.0", "01.0.0", "1.0.0+build")) {
      Outcome outcome = Outcome.of(new ProcessBuilder(script("release"), version));

      assertThat(outcome.status()).isEqualTo(1);
      assertThat(outcome.err()).contains(version, "no leading v");
    }
  }

  /** Ptah takes only the executable out, which must be a top-level file that is listed once. */
  private static Path install() throws Exception {
    JsonNode artifact = ownArtifact();
    String archive = store.resolve("archive.tar.gz").toString();
    Files.write(Path.of(archive), verified(artifact.get("archive").asString()));
    assertThat(artifact.get("executable").asString()).isEqualTo(NAME);
    assertThat(succeed("tar", "-tzf", archive).lines())
        .containsExactly(NAME, "README.md", "LICENSE", "NOTICE");
    succeed("tar", "-xzof", archive, "-C", store.toString(), NAME);
    return Files.setPosixFilePermissions(
        store.resolve(NAME), PosixFilePermissions.fromString("rwx------"));
  }

  /** The manifest then selects a script that becomes the executable, as another user. */
  private static void handToNobody(Path installed, Path providers) throws Exception {
    succeed("sh", "-c", "rm -r \"$0\"/.ptah-* && chown -R $1 \"$0\"", store.toString(), NOBODY);
    String text =
        "#!/bin/sh\nexec /usr/bin/setpriv --reuid=%1$s --regid=%1$s --clear-groups '%2$s'\n"
            .formatted(NOBODY, installed);
    Path script = Files.writeString(store.resolve("as-nobody"), text);
    assertThat(script.toFile().setExecutable(true)).isTrue();
    Files.writeString(
        providers,
        Files.readString(providers)
            .replace(installed.toString(), script.toString())
            .replace(sha256(Files.readAllBytes(installed)), sha256(text.getBytes(UTF_8))));
  }

  private static JsonNode ownArtifact() {
    String os = System.getProperty("os.name").equals("Linux") ? "linux" : "darwin";
    String arch = System.getProperty("os.arch").equals("aarch64") ? "arm64" : "amd64";
    return manifest
        .get("artifacts")
        .valueStream()
        .filter(
            one -> one.get("os").asString().equals(os) && one.get("arch").asString().equals(arch))
        .findAny()
        .orElseThrow();
  }

  private static JsonNode document(String name) throws Exception {
    return JsonMapper.shared().readTree(verified(name));
  }

  private static byte[] verified(String name) throws Exception {
    byte[] bytes = download(name);
    assertThat(checksums).containsEntry(name, sha256(bytes));
    return bytes;
  }

  private static byte[] download(String name) throws IOException {
    String address =
        "http://localhost:%d/stokaro/ptah-ydb-plugin/releases/download/v%s/%s"
            .formatted(mirror.getAddress().getPort(), described.getVersion(), name);
    try (InputStream body = URI.create(address).toURL().openStream()) {
      return body.readAllBytes();
    }
  }

  private static String sha256(byte[] bytes) throws NoSuchAlgorithmException {
    return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
  }

  private static String succeed(String... command) {
    Outcome outcome = Outcome.of(new ProcessBuilder(command).directory(store.toFile()));
    assertThat(outcome.status()).as("%s", outcome).isZero();
    return outcome.out();
  }

  private static String script(String name) {
    return Project.ROOT.resolve("bin").resolve(name).toString();
  }
}

package ptahydb.bench;

import java.io.IOException;
import java.nio.file.Path;
import ptahydb.recorder.KeptProviders;
import ptahydb.recorder.Printed;
import ptahydb.recorder.Scratch;
import ptahydb.workbench.Failure;

/**
 * The commands that bin/package records for the start-up cache, all on one provider process. Every
 * class that they load is loaded at every launch, so they are only the most usual ones.
 */
public final class Training {
  private Training() {}

  public static void main(String[] args) throws IOException {
    Path root = Path.of(args[0]);
    String shop = "--schema-file=" + root.resolve("examples/shop/schema.yaml");
    String feeds = "--schema-file=" + root.resolve("corpus/changefeeds/lifecycle");
    String migrations = "--migrations-dir=" + root.resolve("examples/migrations");
    try (var scratch = new Scratch();
        var stage = new Stage();
        var provider = new KeptProviders()) {
      String url = "--db-url=" + stage.url();
      String generated = "--migrations-dir=" + scratch.folder();
      Printed.succeed(provider, "schema", "apply", shop, url, "--auto-approve");
      Printed.succeed(provider, "schema", "plan", shop, url);
      Printed.succeed(provider, "schema", "apply", feeds + "/created.yaml", url, "--auto-approve");
      Printed.succeed(
          provider,
          "migrations",
          "generate",
          feeds + "/changed.yaml",
          url,
          "--name=next",
          generated);
      Printed.succeed(provider, "migrations", "up", migrations, url);
    } catch (Failure failure) {
      System.err.println(String.valueOf(failure.getMessage()).strip());
      System.exit(1);
    }
  }
}

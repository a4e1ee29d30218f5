package ptahydb.workbench.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import picocli.CommandLine.Option;
import ptahydb.workbench.dev.DevRun;
import ptahydb.workbench.host.Host;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.CurrentSchema;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.scope.Selection;
import ptahydb.workbench.source.SchemaFiles;

/** Flags that some of the commands share. */
final class Flags {

  private Flags() {}

  static final class Sources {
    @Option(
        names = "--schema-file",
        required = true,
        paramLabel = "PATH",
        description = "A YAML or YQL schema file, or a directory of them. Repeatable.")
    List<Path> paths = new ArrayList<>();

    SchemaFiles find() {
      return SchemaFiles.find(paths);
    }
  }

  static final class Database {
    @Option(
        names = "--db-url",
        paramLabel = "URL",
        description = "The database (default: an empty in-memory sandbox).")
    Optional<String> url = Optional.empty();
  }

  static final class Scope {
    @Option(
        names = "--schemas",
        split = ",",
        paramLabel = "NAME",
        description = "Read and change only these schemas (directories).")
    List<String> names = new ArrayList<>();

    List<String> schemas() {
      return names.stream().map(String::strip).filter(name -> !name.isEmpty()).distinct().toList();
    }
  }

  static final class Selectors {
    @Option(
        names = "--include",
        paramLabel = "GLOB",
        description = "Only the objects of this name, such as app.* or *[type=topic]. Repeatable.")
    List<String> include = new ArrayList<>();

    @Option(
        names = "--exclude",
        paramLabel = "GLOB",
        description = "Leave alone the objects, columns (table.column) and indexes of this name.")
    List<String> exclude = new ArrayList<>();

    Selection selection() {
      return new Selection(include, exclude);
    }

    /** For the commands that change no database, where an idle exclusion is only noted. */
    Selection.Sides apply(Target target, DesiredSchema desired, CurrentSchema current) {
      Selection.Sides sides = selection().apply(target, desired, current);
      sides.unmatched().ifPresent(idle -> target.host().progress().note("warning: " + idle));
      return sides;
    }
  }

  static final class Dev {
    @Option(
        names = "--dev-url",
        paramLabel = "URL",
        description = "Try it first in a realm of this database, or on a docker:// server.")
    Optional<String> url = Optional.empty();

    @Option(
        names = "--trust-replay-sql",
        description = "Let that SQL reach outside the dev database.")
    boolean trusted;

    void ifGiven(Host host, Optional<String> target, Consumer<DevRun> work) {
      url.ifPresent(given -> DevRun.on(host, given, trusted, target, work));
    }
  }

  static final class Policy {
    @Option(
        names = "--allow-table-rebuild",
        description = "Copy a table into a new one where it cannot be changed in place.")
    boolean allowRebuild;

    @Option(
        names = "--rotate-secret",
        paramLabel = "PATH",
        description = "Give a declared secret the value that its variable holds now. Repeatable.")
    List<String> rotations = new ArrayList<>();
  }

  /** Ptah has more formats; naming this one makes a command line mean the same under both. */
  static final class Format {
    enum Kind {
      sql
    }

    @Option(names = "--format", paramLabel = "FORMAT", description = "The output format: sql.")
    Kind kind = Kind.sql;
  }
}

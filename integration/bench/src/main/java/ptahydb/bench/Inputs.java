package ptahydb.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Schemas and migrations drawn from a seed, as files of one folder. */
record Inputs(long seed, Path folder) {
  private static final int DIRECTORIES = 20;
  private static final List<String> TYPES =
      List.of("Utf8", "Int64", "Uint32", "Timestamp", "Bool", "String", "Double", "Json", "Uuid");

  enum Tables {
    PLAIN,
    /** One or two indexes each, and a changefeed on every fourth. */
    FULL,
    /** The full ones, with one more column each. */
    WIDENED
  }

  Path yaml(int count, Tables kind) {
    return write(kind + "-" + count + ".yaml", "tables:\n" + each(count, n -> yamlTable(n, kind)));
  }

  Path yql(int count) {
    return write(count + ".sql", each(count, this::creation));
  }

  String creation(int table) {
    return "CREATE TABLE `%s` (\n  id Uint64 NOT NULL,\n  name Utf8,\n%s  PRIMARY KEY (id)\n);\n"
        .formatted(path(table), columns(table, (name, type) -> "  " + name + " " + type + ",\n"));
  }

  /** Four versions a table: it is made, filled, widened and indexed. */
  String migration(int index) {
    int table = index / 4;
    return switch (index % 4) {
      case 0 -> creation(table);
      case 1 ->
          "-- The first rows; more come later.\nUPSERT INTO `%s` (id, name) VALUES (1, 'a;b'u), (2, 'row %d'u);\n"
              .formatted(path(table), random(index).nextInt(1_000_000));
      case 2 -> "ALTER TABLE `%s` ADD COLUMN added Utf8;\n".formatted(path(table));
      default -> "ALTER TABLE `%s` ADD INDEX by_name GLOBAL ON (name);\n".formatted(path(table));
    };
  }

  /** A directory in Ptah's format. */
  Path migrations(String name, int count, IntFunction<String> body) {
    for (int index = 0; index < count; index++) {
      String file = String.format(Locale.ROOT, "%s/%010d_step", name, index + 1);
      write(file + ".up.sql", body.apply(index));
      write(file + ".down.sql", "-- Nothing is undone.\n");
    }
    return folder.resolve(name);
  }

  Path write(String name, CharSequence text) {
    try {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String each(int count, IntFunction<String> text) {
    return IntStream.range(0, count).mapToObj(text).collect(Collectors.joining());
  }

  private String yamlTable(int table, Tables kind) {
    var text =
        new StringBuilder()
            .append("  table_%d:\n    schema: dir_%d\n".formatted(table, table % DIRECTORIES))
            .append("    columns:\n      id: {type: Uint64, primary: true}\n")
            .append("      name: {type: Utf8, default: none}\n      at: {type: Timestamp}\n")
            .append(columns(table, (name, type) -> "      " + name + ": {type: " + type + "}\n"))
            .append(kind == Tables.WIDENED ? "      added: {type: Utf8}\n" : "");
    if (kind != Tables.PLAIN) {
      text.append("    indexes:\n      by_name_%d: {fields: [name]}\n".formatted(table));
      if (table % 2 == 0) {
        text.append("      by_time_%d: {fields: [at], include: [name]}\n".formatted(table));
      }
      if (table % 4 == 0) {
        text.append("    changefeeds:\n      updates: {mode: NEW_IMAGE, format: JSON}\n");
      }
    }
    return text.toString();
  }

  private String columns(int table, BiFunction<String, String, String> line) {
    Random random = random(table);
    return each(
        2 + random.nextInt(12),
        column -> line.apply("column_" + column, TYPES.get(random.nextInt(TYPES.size()))));
  }

  private static String path(int table) {
    return "dir_" + table % DIRECTORIES + "/table_" + table;
  }

  private Random random(int item) {
    return new Random(seed * 1_000_003 + item * 7_919L);
  }
}

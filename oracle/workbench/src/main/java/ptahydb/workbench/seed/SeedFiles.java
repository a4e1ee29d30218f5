package ptahydb.workbench.seed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ptahydb.wire.Seed;
import ptahydb.workbench.Failure;
import ptahydb.workbench.TextFiles;

/** Finds the seed files of an environment, at any depth of a directory. */
public final class SeedFiles {
  private static final Pattern NAME = Pattern.compile("(\\d+)_.+\\.([\\w-]+)\\.sql");

  private SeedFiles() {}

  /** In the order they run: by number, then by path. */
  public static List<Seed> read(Path directory, String environment) {
    List<Seed> seeds = new ArrayList<>();
    for (Path file : TextFiles.sqlFiles(directory, Integer.MAX_VALUE)) {
      String filename = String.valueOf(file.getFileName());
      String env = parts(filename).group(2).toLowerCase(Locale.ROOT);
      if (env.equals("all") || env.equals(environment)) {
        String text = TextFiles.read(file);
        seeds.add(
            Seed.newBuilder()
                .setPath(directory.relativize(file).toString())
                .setFilename(filename)
                .setEnv(environment)
                .setText(text)
                .setChecksum(Hashing.sha256().hashString(text, UTF_8).toString())
                .build());
      }
    }
    seeds.sort(Comparator.comparing(seed -> new BigInteger(parts(seed.getFilename()).group(1))));
    return seeds;
  }

  private static Matcher parts(String filename) {
    Matcher parts = NAME.matcher(filename);
    if (!parts.matches()) {
      throw new Failure("%s: a seed file is named NNN_description.env.sql", filename);
    }
    return parts;
  }
}

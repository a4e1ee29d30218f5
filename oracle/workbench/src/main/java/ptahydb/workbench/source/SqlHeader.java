package ptahydb.workbench.source;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ptahydb.wire.SQLDocument;
import ptahydb.wire.SchemaCoverageLimit;
import ptahydb.workbench.Failure;
import ptahydb.workbench.TextFiles;

/** The {@code ptah:not-described} comments that open a SQL file and leave objects unmanaged. */
final class SqlHeader {

  private static final String DIRECTIVE = "ptah:not-described";
  private static final Pattern ENTRY =
      Pattern.compile(
          DIRECTIVE
              + "\\s+(?<kind>\\w+)(\\s+\"(?<name>[^\"\\\\]+)\"|\\s+reason=(?<reason>\\S+)"
              + "|\\s+provenance=(?<provenance>\\S+)){0,3}");

  private SqlHeader() {}

  static List<SchemaCoverageLimit> limits(SQLDocument document, List<String> engineKinds) {
    List<SchemaCoverageLimit> limits = new ArrayList<>();
    TextFiles.withoutByteOrderMark(document.getText())
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty())
        .takeWhile(line -> line.startsWith("--"))
        .map(line -> line.substring(2).strip())
        .filter(comment -> comment.startsWith(DIRECTIVE))
        .forEach(comment -> limits.add(limit(document.getPath(), comment, engineKinds)));
    return limits;
  }

  private static SchemaCoverageLimit limit(String path, String comment, List<String> engineKinds) {
    Matcher entry = ENTRY.matcher(comment);
    if (!entry.matches() || !engineKinds.contains(entry.group("kind"))) {
      throw new Failure(
          "%s: a %s line takes one of the kinds %s, then at most a \"name\", reason= and"
              + " provenance=",
          path, DIRECTIVE, engineKinds);
    }
    return SchemaCoverageLimit.newBuilder()
        .setKind(entry.group("kind"))
        .setName(requireNonNullElse(entry.group("name"), ""))
        .setReason(requireNonNullElse(entry.group("reason"), ""))
        .setProvenance(requireNonNullElse(entry.group("provenance"), ""))
        .build();
  }
}

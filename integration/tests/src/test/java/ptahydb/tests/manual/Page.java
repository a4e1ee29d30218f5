package ptahydb.tests.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ptahydb.tests.harness.Project;
import ptahydb.workbench.TextFiles;

/** A Markdown file of the manual. */
record Page(Path file, String text) {
  private static final Pattern FENCE = Pattern.compile("(?ms)^```([^\\n]*)\\n(.*?)^```$");
  private static final Pattern LINK = Pattern.compile("]\\(([^)\\s]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");

  /** A fenced block; {@code info} is what follows its opening fence. */
  record Block(String place, String info, String text) {
    @Override
    public String toString() {
      return place;
    }
  }

  static Page of(Path file) {
    return new Page(file, TextFiles.read(file));
  }

  static List<Page> all() throws IOException {
    try (Stream<Path> top = Files.list(Project.ROOT);
        Stream<Path> docs = Files.list(Project.ROOT.resolve("docs"));
        Stream<Path> examples = Files.walk(Project.ROOT.resolve("examples"))) {
      return Stream.concat(top, Stream.concat(docs, examples))
          .filter(file -> file.toString().endsWith(".md"))
          .sorted()
          .map(Page::of)
          .toList();
    }
  }

  String name() {
    return Project.ROOT.relativize(file).toString();
  }

  Stream<Block> blocks() {
    return FENCE
        .matcher(text)
        .results()
        .map(fence ->
            new Block(
                name() + ":" + (text.substring(0, fence.start()).lines().count() + 1),
                fence.group(1),
                fence.group(2)));
  }

  List<String> relativeLinks() {
    return inProse(LINK).filter(link -> !link.contains("://")).toList();
  }

  /** The anchors that GitHub gives the headings. */
  List<String> anchors() {
    return inProse(HEADING)
        .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private Stream<String> inProse(Pattern pattern) {
    return pattern.matcher(FENCE.matcher(text).replaceAll("")).results().map(it -> it.group(1));
  }
}

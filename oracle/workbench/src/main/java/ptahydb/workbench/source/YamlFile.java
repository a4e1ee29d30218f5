package ptahydb.workbench.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.FormatMethod;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import org.snakeyaml.engine.v2.schema.CoreSchema;
import ptahydb.wire.SourcePosition;
import ptahydb.wire.SourceSpan;
import ptahydb.workbench.Failure;
import ptahydb.workbench.TextFiles;

/** A YAML file's nodes, and their positions in the bytes of the file. */
final class YamlFile {

  private final Path path;
  private final String text;

  /** The parser counts code points; this holds the byte offset of each, and of the end. */
  private final int[] offsets;

  private final int[] lineStarts;

  YamlFile(Path path, String saved) {
    this.path = path;
    this.text = TextFiles.withoutByteOrderMark(saved);
    byte[] bytes = saved.getBytes(UTF_8);
    offsets =
        IntStream.rangeClosed(0, bytes.length)
            .filter(i -> i == bytes.length || (bytes[i] & 0xC0) != 0x80)
            .skip(saved.length() - text.length())
            .toArray();
    lineStarts =
        IntStream.rangeClosed(0, bytes.length)
            .filter(i -> i == 0 || bytes[i - 1] == '\n')
            .toArray();
  }

  Path path() {
    return path;
  }

  int byteLength() {
    return offsets[offsets.length - 1];
  }

  /** A file that was emptied by accident must not read as "drop everything". */
  Node root() {
    return parse()
        .filter(document -> !document.getTag().equals(Tag.NULL))
        .orElseThrow(() -> new Failure("%s is empty; write {} for an empty schema", path));
  }

  private Optional<Node> parse() {
    LoadSettings settings =
        LoadSettings.builder()
            .setSchema(new CoreSchema())
            .setCodePointLimit(Integer.MAX_VALUE)
            // The reader copies all that it holds of a token each time it refills its buffer.
            .setBufferSize(text.length() + 1)
            // BoundedYaml counts what the aliases expand to.
            .setMaxAliasesForCollections(Integer.MAX_VALUE)
            .build();
    try {
      return new Composer(
              settings,
              new BoundedYaml(this, new ParserImpl(settings, new StreamReader(settings, text))))
          .getSingleNode();
    } catch (MarkedYamlEngineException e) {
      throw new Failure(e, "%s: not valid YAML: %s", place(e.getProblemMark()), e.getProblem());
    } catch (YamlEngineException e) {
      throw new Failure(e, "%s: not valid YAML: %s", path, String.valueOf(e.getMessage()));
    }
  }

  SourceSpan span(Node node) {
    return SourceSpan.newBuilder()
        .setStart(position(node.getStartMark().orElseThrow()))
        .setEnd(position(node.getEndMark().orElseThrow()))
        .build();
  }

  @FormatMethod
  Failure error(Node node, String format, Object... arguments) {
    return new Failure(
        "%s: %s", place(node.getStartMark()), String.format(Locale.ROOT, format, arguments));
  }

  String place(Optional<Mark> mark) {
    return path + mark.map(at -> ":" + (at.getLine() + 1) + ":" + (at.getColumn() + 1)).orElse("");
  }

  private SourcePosition position(Mark mark) {
    int offset = offsets[mark.getIndex()];
    int found = Arrays.binarySearch(lineStarts, offset);
    int line = found >= 0 ? found : -found - 2;
    return SourcePosition.newBuilder()
        .setByteOffset(offset)
        .setLine(line + 1)
        .setColumn(offset - lineStarts[line] + 1)
        .build();
  }
}

package ptahydb.tests.objects;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The schema of {@code hostile.yaml}, with a text in each of its slots. */
record HostileSchema(Map<String, String> texts) {

  static final String[] FLAGS = {"EnableExternalDataSources", "EnableResourcePools"};

  private static final List<String> SIGNS =
      List.of(
          "'", "\"", "`", "``", "\\", "\\n", "\\x41", "\\`", "';", "--", "@@", "$p", "%s", "#", "?",
          "*", ",", "=", "(", "]", "{", "<&>", ".", ":");
  private static final List<String> BEYOND_NAMES =
      List.of(" ", "\n", "\r\n", "\t", "\u0001", "\u007f", "é", "я", "\u2028", "😀");
  private static final List<String> PATH_SIGNS = List.of("/", "/*", "|");

  /** What YDB takes in a position. */
  enum Alphabet {
    /** Anything. */
    TEXT,
    /** A consumer: anything but the slash and the bar. */
    LABEL,
    /** An element of a path: printable ASCII but the space and the slash. */
    NAME,
    /** A column or a principal, which holds no sign. */
    WORD
  }

  record Slot(String name, Alphabet alphabet, boolean changes) {

    List<String> allowed() {
      return switch (alphabet) {
        case TEXT -> Stream.of(SIGNS, BEYOND_NAMES, PATH_SIGNS).flatMap(List::stream).toList();
        case LABEL -> Stream.concat(SIGNS.stream(), BEYOND_NAMES.stream()).toList();
        case NAME -> SIGNS;
        case WORD -> List.of();
      };
    }

    List<String> forbidden() {
      // A slash in a path is no fault: it makes a directory.
      return alphabet == Alphabet.LABEL
          ? PATH_SIGNS
          : Stream.concat(SIGNS.stream(), BEYOND_NAMES.stream())
              .filter(part -> !allowed().contains(part))
              .toList();
    }

    String draw(Random random) {
      List<String> parts = new ArrayList<>(allowed());
      Collections.shuffle(parts, random);
      // Ptah takes the white space around a bare default for none of it.
      return name + String.join("", parts) + (name.endsWith("default") ? "z" : "");
    }
  }

  private static final Pattern SLOT =
      Pattern.compile(
          "<(?<name>[a-z]+)(?::(?<alphabet>[A-Z]+)(?<changes>!)?)?(?:\\|(?<quoting>[a-z]+))?>");
  private static final Pattern INPUT = Pattern.compile("(?<=\\$)PTAH_SECRET_\\w+");
  private static final String TEMPLATE = template();

  static List<Slot> slots() {
    return SLOT.matcher(TEMPLATE)
        .results()
        .filter(slot -> slot.group("alphabet") != null)
        .map(slot ->
            new Slot(
                slot.group("name"),
                Alphabet.valueOf(slot.group("alphabet")),
                slot.group("changes") != null))
        .toList();
  }

  static HostileSchema hostile(Random random) {
    return filled(slot -> slot.draw(random));
  }

  static HostileSchema plainBut(Slot odd, String text) {
    return filled(slot -> slot.equals(odd) ? text : slot.name());
  }

  HostileSchema withOtherValues(Random random) {
    return filled(slot ->
        slot.changes() ? slot.draw(random) : Objects.requireNonNull(texts.get(slot.name())));
  }

  private static HostileSchema filled(Function<Slot, String> text) {
    return new HostileSchema(slots().stream().collect(Collectors.toMap(Slot::name, text)));
  }

  /** A value for each variable that a file names. */
  static Map<String, String> inputsOf(List<String> file) {
    return INPUT
        .matcher(String.join("\n", file))
        .results()
        .map(MatchResult::group)
        .distinct()
        .collect(Collectors.toMap(name -> name, _ -> "x"));
  }

  String yaml() {
    return SLOT.matcher(TEMPLATE)
        .replaceAll(slot -> Matcher.quoteReplacement(inDoubleQuotes(spelled(slot))));
  }

  /** The schema that drops every object. A plan follows the grants only of declared roles. */
  String onlyRoles() {
    String yaml = yaml();
    return yaml.substring(yaml.indexOf("\nroles:"), yaml.indexOf("\ngrants:"));
  }

  /** What a read holds of each slot. A query keeps its literals as they were written. */
  Map<String, String> expected() {
    Map<String, String> expected = new HashMap<>(texts);
    SLOT.matcher(TEMPLATE)
        .results()
        .filter(slot -> slot.group("alphabet") != null && "string".equals(slot.group("quoting")))
        .forEach(slot -> expected.put(slot.group("name"), spelled(slot)));
    return expected;
  }

  private String spelled(MatchResult slot) {
    String text = Objects.requireNonNull(texts.get(slot.group("name")), slot.group());
    return switch (Objects.requireNonNullElse(slot.group("quoting"), "")) {
      case "string" -> text.replace("\\", "\\\\").replace("'", "\\'");
      case "ticks" -> text.replace("\\", "\\\\").replace("`", "\\`");
      case "dotted" -> '"' + text.replace("\"", "\"\"") + '"';
      default -> text;
    };
  }

  private static String inDoubleQuotes(String text) {
    return text.codePoints()
        .mapToObj(c ->
            c < ' ' || c > '~' || c == '"' || c == '\\'
                ? "\\U%08x".formatted(c)
                : Character.toString(c))
        .collect(Collectors.joining());
  }

  private static String template() {
    try (InputStream in =
        Objects.requireNonNull(HostileSchema.class.getResourceAsStream("/hostile.yaml"))) {
      return new String(in.readAllBytes(), UTF_8).replaceAll("(?m)^#.*\n", "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

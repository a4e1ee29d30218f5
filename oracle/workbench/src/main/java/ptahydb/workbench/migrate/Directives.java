package ptahydb.workbench.migrate;

import com.google.protobuf.ByteString;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.TypeConversionException;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.SQLToken;
import ptahydb.wire.ScanSQLRequest;
import ptahydb.workbench.Failure;
import ptahydb.workbench.GoDuration;
import ptahydb.workbench.host.Host;

/** What the {@code -- +ptah} lines of a migration file ask for. */
record Directives(List<Check> checks, Optional<Duration> statementTimeout) {

  private static final Pattern LINE = Pattern.compile("--\\s*\\+ptah\\s+(.*?)\\s*");

  /** A word, or a key and its value. A quoted value doubles its own quotes. */
  private static final Pattern ARGUMENT =
      Pattern.compile("\\G([\\w-]+)(?:=(?:\"((?:[^\"]|\"\")*+)\"|([^\\s\"]*)))?(?:\\s+|$)");

  /** A query that must answer true before the file runs. */
  record Check(String name, String assertion) {}

  /** Reads comments that have their line to themselves, as the provider's scan finds them. */
  static Directives of(Host host, Script script) {
    if (!script.body().contains("+ptah")) {
      return new Directives(List.of(), Optional.empty());
    }
    ByteString text = ByteString.copyFromUtf8(script.body());
    var scan = ScanSQLRequest.newBuilder().setEngine(host.engine().getId()).setText(script.body());
    List<String> comments = new ArrayList<>();
    boolean lineStart = true;
    int start = 0;
    for (SQLToken token :
        host.call(ProviderGrpc.getScanSQLMethod(), scan.build()).getTokensList()) {
      String piece = text.substring(start, token.getEnd()).toStringUtf8();
      if (lineStart && token.getKind() == SQLToken.Kind.COMMENT) {
        comments.add(piece);
      }
      lineStart = piece.endsWith("\n") || (piece.isBlank() && (lineStart || piece.contains("\n")));
      start = token.getEnd();
    }
    return parse(script.file(), comments);
  }

  static Directives parse(Path file, List<String> comments) {
    List<Check> checks = new ArrayList<>();
    Optional<Duration> timeout = Optional.empty();
    for (String comment : comments) {
      Matcher line = LINE.matcher(comment);
      if (!line.matches()) {
        continue;
      }
      Map<String, String> arguments = arguments(file, line.group(1));
      if (arguments.remove("check") != null) {
        checks.add(check(file, arguments));
      } else {
        // Without transactional DDL, every file runs as this one asks.
        arguments.remove("no_transaction");
        String time = arguments.remove("statement_timeout");
        if (time != null) {
          timeout = Optional.of(time(file, time));
        }
      }
      if (!arguments.isEmpty()) {
        throw new Failure("%s: the workbench cannot honour +ptah %s", file, arguments.keySet());
      }
    }
    return new Directives(checks, timeout);
  }

  private static Map<String, String> arguments(Path file, String line) {
    Map<String, String> arguments = new TreeMap<>();
    Matcher argument = ARGUMENT.matcher(line);
    for (int end = 0; end < line.length(); end = argument.end()) {
      if (!argument.find() || arguments.put(argument.group(1), value(argument)) != null) {
        throw new Failure("%s: a +ptah line takes each key once, as key=\"value\"", file);
      }
    }
    return arguments;
  }

  private static String value(MatchResult argument) {
    return argument.group(2) != null
        ? argument.group(2).replace("\"\"", "\"")
        : Objects.requireNonNullElse(argument.group(3), "");
  }

  private static Check check(Path file, Map<String, String> arguments) {
    String assertion = arguments.remove("assert");
    if (assertion == null || assertion.isBlank()) {
      throw new Failure("%s: a +ptah check needs assert=\"SELECT ...\"", file);
    }
    arguments.remove("on_fail", "abort");
    return new Check(
        Objects.requireNonNullElse(arguments.remove("name"), "(unnamed)"),
        assertion.strip().replaceFirst("[;\\s]+$", ""));
  }

  private static Duration time(Path file, String text) {
    try {
      return new GoDuration().convert(text);
    } catch (TypeConversionException e) {
      throw new Failure(e, "%s: statement_timeout: %s", file, String.valueOf(e.getMessage()));
    }
  }
}

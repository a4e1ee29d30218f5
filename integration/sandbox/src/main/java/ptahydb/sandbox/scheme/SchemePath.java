package ptahydb.sandbox.scheme;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;

import java.util.List;
import java.util.stream.Stream;
import ptahydb.sandbox.core.Failure;

/** An absolute path. */
public record SchemePath(List<String> parts) {
  public static final SchemePath DATABASE = new SchemePath(List.of("local"));

  /** Reads a path that must be absolute, as those of the scheme and table services are. */
  public static SchemePath of(String text) {
    Failure.refuseIf(!text.startsWith("/"), BAD_REQUEST, "Path is not absolute: '" + text + "'");
    return DATABASE.resolve(text);
  }

  /** Reads a path relative to this one, unless it starts with a slash. */
  public SchemePath resolve(String text) {
    Stream<String> base = text.startsWith("/") ? Stream.empty() : parts.stream();
    Stream<String> rest = Stream.of(text.split("/", -1)).filter(part -> !part.isEmpty());
    return new SchemePath(Stream.concat(base, rest).toList());
  }

  public SchemePath parent() {
    return new SchemePath(parts.subList(0, Math.max(0, parts.size() - 1)));
  }

  public String name() {
    return parts.isEmpty() ? "/" : parts.getLast();
  }

  /** Tells whether this is the other path or lies below it. */
  boolean startsWith(SchemePath other) {
    return parts.size() >= other.parts.size()
        && parts.subList(0, other.parts.size()).equals(other.parts);
  }

  @Override
  public String toString() {
    return "/" + String.join("/", parts);
  }
}

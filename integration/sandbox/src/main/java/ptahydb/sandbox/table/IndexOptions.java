package ptahydb.sandbox.table;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;

import com.google.common.primitives.Doubles;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import ptahydb.sandbox.core.Failure;

/** The WITH list of an index, whose every entry has to be taken by the index's kind. */
public final class IndexOptions {
  private final Map<String, String> untaken;

  public IndexOptions(Map<String, String> stated) {
    untaken = new LinkedHashMap<>(stated);
  }

  Optional<String> text(String name) {
    return Optional.ofNullable(untaken.remove(name));
  }

  Optional<Long> count(String name) {
    return read(
        name, text -> Optional.of(text).filter(n -> n.matches("\\d{1,9}")).map(Long::valueOf));
  }

  Optional<Double> fraction(String name) {
    return read(name, text -> Optional.ofNullable(Doubles.tryParse(text)));
  }

  Optional<Boolean> flag(String name) {
    return choice(name, 0, "false", "true").map(chosen -> chosen == 1);
  }

  /** Reads one of the words as an enum value, the first word having the number {@code first}. */
  Optional<Long> choice(String name, long first, String... words) {
    return read(
        name,
        text ->
            Optional.of(List.of(words).indexOf(text.toLowerCase(Locale.ROOT)))
                .filter(position -> position >= 0)
                .map(position -> first + position));
  }

  void finish() {
    Failure.refuseIf(
        !untaken.isEmpty(), GENERIC_ERROR, "Unknown index setting: " + untaken.keySet());
  }

  private <T> Optional<T> read(String name, Function<String, Optional<T>> parser) {
    return text(name)
        .map(text ->
            parser
                .apply(text)
                .orElseThrow(() -> new Failure(GENERIC_ERROR, "Invalid " + name + ": " + text)));
  }
}

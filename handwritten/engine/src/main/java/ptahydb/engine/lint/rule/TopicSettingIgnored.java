package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.term;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Head;
import ptahydb.engine.statement.ObjectKind;
import ptahydb.engine.statement.Options;
import ptahydb.generated.TopicCodec;
import ptahydb.kernel.Reason;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;

record TopicSettingIgnored() implements Rule {
  private static final Set<String> NEVER_KEPT =
      Set.of("RETENTION_STORAGE_MB", "PARTITION_COUNT_LIMIT");
  private static final String STRATEGY = "AUTO_PARTITIONING_STRATEGY";
  private static final List<String> CODECS =
      Arrays.stream(TopicCodec.values()).map(TopicCodec::spelling).toList();

  @Override
  public void before(Step step, Report report) {
    Head head = step.head();
    if (!head.defines(ObjectKind.TOPIC)) {
      return;
    }
    List<Optional<Reason>> losses = new ArrayList<>();
    Cursor in = head.rest();
    for (Cursor consumer : in.group().parts()) {
      Options options = Options.clause(consumer);
      losses.addAll(List.of(codecs(options), sharedConsumer(options)));
    }
    for (Cursor clause : in.parts()) {
      if (clause.sees("ADD", "CONSUMER")) {
        losses.add(codecs(Options.clause(clause)));
      } else if (clause.sees("WITH") || clause.sees("SET")) {
        Options options = Options.clause(clause);
        losses.addAll(List.of(neverKept(options), codecs(options)));
        losses.add(head.creates() ? notKeptAtCreation(options) : Optional.empty());
      }
    }
    losses.stream()
        .flatMap(Optional::stream)
        .findFirst()
        .ifPresent(loss -> report.say("YDB will accept the statement and discard %s", loss));
  }

  private static Optional<Reason> neverKept(Options options) {
    return options.firstKey(NEVER_KEPT::contains).map(key -> Reason.of("%s; remove it", term(key)));
  }

  private static Optional<Reason> notKeptAtCreation(Options options) {
    if (options.has("METERING_MODE")) {
      return Optional.of(Reason.of("METERING_MODE; remove it"));
    }
    return options.has("MAX_ACTIVE_PARTITIONS")
            && (!options.has(STRATEGY) || options.is(STRATEGY, "disabled"))
        ? Optional.of(Reason.of("MAX_ACTIVE_PARTITIONS; give it an %s", term(STRATEGY)))
        : Optional.empty();
  }

  private static Optional<Reason> sharedConsumer(Options options) {
    return options.is("TYPE", "shared")
        ? Optional.of(Reason.of("the consumer's shared TYPE; remove it"))
        : Optional.empty();
  }

  private static Optional<Reason> codecs(Options options) {
    return options
        .get("SUPPORTED_CODECS")
        // What a named expression holds is not known here.
        .filter(option -> option.value().peek().kind() != Token.Kind.PARAMETER)
        .map(option -> option.text().toLowerCase(Locale.ROOT))
        .filter(list -> !list.isBlank())
        .filter(
            list -> !Stream.of(list.split(",", -1)).map(String::strip).allMatch(CODECS::contains))
        .map(_ ->
            Reason.of("a codec it does not know; list only %s", term(String.join(", ", CODECS))));
  }
}

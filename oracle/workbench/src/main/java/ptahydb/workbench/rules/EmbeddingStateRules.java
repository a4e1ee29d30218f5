package ptahydb.workbench.rules;

import static java.util.stream.Collectors.joining;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import ptahydb.wire.EmbeddingStateScope;
import ptahydb.wire.TimestampValue;

/** The records of the embedding store's run state, and the calls on them. */
final class EmbeddingStateRules {
  /** The key fields of each list of records. */
  private static final Map<String, List<String>> KEYS =
      Map.of(
          "generations", List.of("identity"),
          "runs", List.of("id"),
          "pointers", List.of("target_schema", "target_table"));

  private EmbeddingStateRules() {}

  static void readRequest(Field request) {
    scope(request.between(1, DataRules.MAX_ROWS, "max_records"));
  }

  static void readReply(Field request, Field reply) {
    int count =
        within(request, reply.keeps(request, "scope").all(Syntax.LONG_TEXT, "token").at("records"));
    reply
        .at("records")
        .must(
            count <= (reply.has("exists") ? request.number("max_records") : 0),
            "must be within the bound, and empty for a missing store");
  }

  static void mutateRequest(Field request) {
    Field records = scope(request.all(Syntax.LONG_TEXT, "expected_token")).at("records");
    records.must(within(request, records) > 0, "must hold a record");
  }

  static void written(Field sent, Field reply) {
    records(reply.at("written"));
    KEYS.forEach((list, key) ->
        reply
            .at("written." + list)
            .answers(
                sent.each(list), (kept, given) -> kept.keeps(given, key.toArray(String[]::new))));
  }

  static void appendRequest(Field request) {
    event(request.absent("before the provider assigns it", "event.sequence").at("event"));
  }

  static void eventsRequest(Field request) {
    request
        .all(Syntax.TEXT, "run_id")
        .between(0, Long.MAX_VALUE, "after_sequence")
        .between(1, DataRules.MAX_ROWS, "max_events");
  }

  static void eventsReply(Field request, Field page) {
    page.keeps(request, "run_id").atMost((int) request.number("max_events"), "events");
    if (!page.has("exists")) {
      page.present("complete").absent("for a missing run", "events");
    }
    long last = request.number("after_sequence");
    for (Field event : page.each("events")) {
      event(event.keeps(request, "run_id").between(last + 1, Long.MAX_VALUE, "sequence"));
      last = event.number("sequence");
    }
  }

  static Field run(Field run) {
    return wellFormed(run.present("id", "generation_identity"));
  }

  private static void event(Field event) {
    wellFormed(event.present("run_id"));
  }

  private static Field scope(Field request) {
    Field scope = wellFormed(request.at("scope"));
    scope.must(
        scope.has("everything")
            || Stream.of("run", "generation", "runs_of_generation", "pointer.target_table")
                .anyMatch(path -> !scope.text(path).isEmpty()),
        "must select something");
    return request;
  }

  /** Returns how many records there are. */
  private static int within(Field request, Field records) {
    Field scope = request.at("scope");
    BiConsumer<String, Map<String, String>> only =
        (list, fields) -> {
          records.only("outside the scope", list);
          for (Field record : records.each(list)) {
            fields.forEach((field, selector) -> record.at(field).is(scope.text(selector)));
          }
        };
    switch (scope.as(EmbeddingStateScope.class).getScopeCase()) {
      case RUN -> only.accept("runs", Map.of("id", "run"));
      case GENERATION -> only.accept("generations", Map.of("identity", "generation"));
      case RUNS_OF_GENERATION ->
          only.accept("runs", Map.of("generation_identity", "runs_of_generation"));
      case POINTER ->
          only.accept(
              "pointers",
              Map.of(
                  "target_schema",
                  "pointer.target_schema",
                  "target_table",
                  "pointer.target_table"));
      case EVERYTHING, SCOPE_NOT_SET -> {}
    }
    records(records);
    return KEYS.keySet().stream().mapToInt(records::count).sum();
  }

  private static void records(Field records) {
    records.each("generations").forEach(it -> wellFormed(it.present("identity")));
    records.each("runs").forEach(EmbeddingStateRules::run);
    records
        .each("pointers")
        .forEach(it -> wellFormed(it.present("target_table", "active_generation")));
    KEYS.forEach((list, fields) -> {
      String earlier = "";
      for (Field record : records.each(list)) {
        // No text holds a NUL, so joined keys sort as their parts do.
        String key = fields.stream().map(record::text).collect(joining("\0"));
        record.must(Syntax.BYTE_ORDER.compare(earlier, key) < 0, "must be in key order");
        earlier = key;
      }
    });
  }

  /** At any depth: no NUL in a text, no negative count, and no time that Ptah cannot hold. */
  static Field wellFormed(Field message) {
    for (FieldDescriptor field : message.as(Message.class).getAllFields().keySet()) {
      for (Field item : message.each(field.getName())) {
        switch (item.value()) {
          case TimestampValue _ -> DataRules.time(item, "seconds", "nanos");
          case Message _ -> wellFormed(item);
          case String text -> item.must(text.indexOf('\0') < 0, "must be text without NUL");
          case Long count -> item.must(count >= 0, "must not be negative");
          default -> {}
        }
      }
    }
    return message;
  }
}

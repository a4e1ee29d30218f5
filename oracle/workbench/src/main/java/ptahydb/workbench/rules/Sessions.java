package ptahydb.workbench.rules;

import static ptahydb.wire.ValueInput.Representation.OBSERVED;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import ptahydb.wire.Description;
import ptahydb.wire.Engine;
import ptahydb.wire.Reference;
import ptahydb.workbench.rules.Identities.ValueKey;

/** The rules that tie a call to earlier ones: addresses, sessions and what was read in them. */
final class Sessions {
  private record Address(String engine, String address) {
    static Address of(Field request) {
      return new Address(request.text("engine"), request.text("address"));
    }
  }

  private record Open(Engine engine, Set<String> features) {}

  private final Map<Address, Field> resolved = new ConcurrentHashMap<>();
  private final Map<String, Open> open = new ConcurrentHashMap<>();
  private final Map<ValueKey, Reference> normalizedSubjects = new ConcurrentHashMap<>();

  /** The target of a call on an open session. */
  Target target(Field request, String sessionPath, Description description) {
    return new Target(description, session(request.at(sessionPath)).engine(), request);
  }

  void resolved(Target target, Field context) {
    ValueRules.databaseContext(context);
    resolved.put(Address.of(target.message()), context);
  }

  void opening(Target target, Field request) {
    target.needsOffer("database.dev-replay-trust", request.present("address"), "trusted_sql");
    request
        .at("address")
        .must(
            !target.offers("database.context") || resolved.containsKey(Address.of(request)),
            "must go to ResolveDatabaseContext first");
  }

  void opened(Target target, Field session) {
    session.present("id").keeps(target.message(), "engine").all(Syntax.LINE, "capabilities.key");
    Identities.identifierRules(session.at("identifiers"));
    target.needsOffer("database.context", session, "context");
    Field context = resolved.get(Address.of(target.message()));
    if (context != null) {
      session.keeps(context, "database").at("context").echoes(context);
    }
    Open previous =
        open.putIfAbsent(session.text("id"), new Open(target.engine(), session.names("features")));
    session.at("id").must(previous == null, "must not be that of an open session");
  }

  void closed(Field request) {
    open.remove(request.text("session_id"));
  }

  void inspected(Field request, Field schema, Description description) {
    Open session = session(request.at("session_id"));
    schema.at("engine").is(session.engine().getId());
    Target target = Target.namedBy(schema, description);
    schema
        .at("target_features")
        .must(target.targetFeatures().equals(session.features()), "must be the session's features");
    InspectionRules.reply(target, request, schema)
        .forEach((key, record) ->
            normalizedSubjects.put(key, Identities.bare(record.at("normalized_subject"))));
  }

  /** An inspected value normalizes to the subject that the read's coverage gave it. */
  void normalized(Target target, Field reply) {
    ValueRules.normalizeReply(target, reply);
    reply
        .at("values")
        .answers(
            target.message().each("values"),
            (value, input) -> {
              Reference subject =
                  normalizedSubjects.get(Identities.valueKey(input, "value.kind", "value.owner"));
              if (subject != null && input.at("representation").holds(OBSERVED)) {
                Identities.sameObject(
                    value.at("normalized_owner"), subject, "the normalized subject of the read");
              }
            });
  }

  private Open session(Field id) {
    return id.lookUp(open, "an open session");
  }
}

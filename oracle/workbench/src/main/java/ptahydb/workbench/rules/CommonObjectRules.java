package ptahydb.workbench.rules;

import static ptahydb.workbench.rules.Syntax.NOT_BLANK;

import java.util.List;
import ptahydb.wire.CommonObjectChange;
import ptahydb.wire.CommonObjectCoverage;
import ptahydb.wire.CommonObjectSupport.Kind;
import ptahydb.wire.ModelKnowledge.State;
import ptahydb.wire.ObservedCommonObjects;

/** The objects that travel in the host's own messages: their kinds, views and comments. */
final class CommonObjectRules {

  private static final String FEATURE = "schema.common-objects";

  private CommonObjectRules() {}

  static void described(Field engine) {
    AccessRules.described(engine);
    engine.must(
        engine.has("common_objects") == engine.texts("features").contains(FEATURE),
        "must have common_objects exactly when it lists " + FEATURE);
    engine.ifGiven(
        "common_objects",
        support -> {
          Field.distinct(support.present("kinds").specified("kinds").each("kinds"), Field::value);
          for (Field kind : support.each("kinds")) {
            kind.must(
                !kind.holds(Kind.SEQUENCE, Kind.MATERIALIZED_VIEW, Kind.SCHEMA),
                "must be a kind that the workbench has rules for");
            kind.must(
                !kind.holds(Kind.OBJECT_OWNER, Kind.ROLE_MEMBERSHIP)
                    || engine.texts("features").contains("schema.common-access"),
                "needs schema.common-access");
          }
        });
  }

  static void declared(Target target, Field declared) {
    declared.uniqueBy("views", "schema", "name").forEach(view -> view(target, view));
    declared.absent("on this engine", "sequences");
    AccessRules.declared(target, declared);
  }

  /** A read covers each kind once, and has objects only of the kinds it covers whole. */
  static void observed(Target target, Field observed) {
    List<Kind> kinds = target.engine().getCommonObjects().getKindsList();
    observed
        .at("coverage")
        .must(
            observed.uniqueBy("coverage", "kind").size() == kinds.size(),
            "must have each kind that the engine carries");
    for (CommonObjectCoverage entry : observed.as(ObservedCommonObjects.class).getCoverageList()) {
      carried(target, observed.at("coverage"), entry.getKind());
    }
    for (Field knowledge : observed.each("coverage.knowledge")) {
      if (knowledge.at("state").is(State.COMPLETE, State.UNINSPECTED).holds(State.UNINSPECTED)) {
        knowledge.all(Syntax.LINE, "reason");
      }
    }
    AccessRules.observed(target, observed);
    covered(observed, Kind.VIEW, "views");
    covered(observed, Kind.COMMENT, "comments");
    observed.absent("on this engine", "sequences", "namespaces");
    observed
        .uniqueBy("views", "identity.schema", "identity.name")
        .forEach(view -> heldView(target, view));
    observed
        .uniqueBy("comments", "object")
        .forEach(comment -> commented(target, comment.present("text")));
  }

  static void covered(Field observed, Kind kind, String... lists) {
    if (observed.each("coverage").stream()
        .noneMatch(entry ->
            entry.at("kind").holds(kind) && entry.at("knowledge.state").holds(State.COMPLETE))) {
      observed.absent("unless the read covers " + kind, lists);
    }
  }

  static void prepareRequest(Target target, Field request) {
    Identities.namingContext(request);
    declared(target, request.at("declared"));
  }

  /** Only spellings change. */
  static void prepareReply(Target target, Field reply) {
    Field before = target.message().at("declared");
    Field after = reply.present("complete").at("prepared");
    declared(target, after);
    after
        .at("views")
        .answers(
            before.each("views"),
            (view, sent) ->
                view.keeps(sent, "schema", "name", "materialized", "features", "check_option"));
    after
        .at("roles")
        .answers(before.each("roles"), (role, sent) -> role.keeps(sent, "name", "group"));
    after
        .at("grants")
        .answers(
            before.each("grants"), (grant, sent) -> grant.keeps(sent, "role", "revoked", "target"));
  }

  static void queriesRequest(Target target, Field request) {
    Identities.namingContext(request);
    target.needs("schema.view-query-context", request, "declared_columns");
    request
        .each("pairs")
        .forEach(pair -> heldView(target, pair.all(NOT_BLANK, "declared").at("current")));
  }

  static void queriesReply(Target target, Field reply) {
    target.needs("schema.view-query-context", reply, "queries.undecided");
    reply
        .present("complete")
        .at("queries")
        .answers(
            target.message().each("pairs.current.identity"),
            (answer, view) -> answer.at("identity").echoes(view));
  }

  static void change(Target target, Field change) {
    change.must(
        change.as(CommonObjectChange.class).getOperationCase()
            != CommonObjectChange.OperationCase.OPERATION_NOT_SET,
        "must have an operation");
    AccessRules.change(target, change);
    change.ifGiven("create_view", creation -> view(target, creation.at("view")));
    change.ifGiven(
        "drop_view",
        view ->
            Identities.reference(target, carried(target, view, Kind.VIEW)).at("kind").is("view"));
    change.ifGiven("set_comment", comment -> commented(target, comment));
  }

  static Field carried(Target target, Field object, Kind kind) {
    return object.must(
        target.engine().getCommonObjects().getKindsList().contains(kind),
        "needs an engine that carries " + kind);
  }

  private static void view(Target target, Field view) {
    carried(target, view, view.has("materialized") ? Kind.MATERIALIZED_VIEW : Kind.VIEW)
        .all(NOT_BLANK, "name", "body");
    view.ifGiven("comment", comment -> carried(target, comment, Kind.COMMENT));
    target.needs("schema.common-view-facets", view, "features");
    target.needs("schema.view-check-options", view, "check_option");
  }

  private static void heldView(Target target, Field view) {
    Identities.reference(target, view.all(NOT_BLANK, "body").at("identity"))
        .absent("on a view", "path", "overload")
        .at("kind")
        .is("view");
    target.needs("schema.common-view-facets", view, "facets");
  }

  private static void commented(Target target, Field comment) {
    Field object =
        Identities.reference(target, carried(target, comment, Kind.COMMENT).at("object"));
    object.must(
        !object.at("kind").holds("column", "index") || object.count("path") == 1,
        "must have its table as its path");
  }
}

package ptahydb.sandbox.query;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.UNSUPPORTED;

import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Flag;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.scheme.SchemeObject;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.yql.ObjectStatement;
import ptahydb.sandbox.yql.ObjectStatement.Verb;
import tech.ydb.proto.scheme.SchemeOperationProtos.Entry;

/** Resource pool classifiers. YDB keeps them as rows of a table; here each is an entry below it. */
final class Classifiers extends ObjectKeeper<Classifiers.Classifier> {

  private static final SchemePath STORE =
      SchemePath.DATABASE.resolve(
          ".metadata/workload_manager/classifiers/resource_pool_classifiers");
  private static final long RANK_STEP = 1000;

  /** The member is empty for one that matches every query. The pool need not exist. */
  record Classifier(String pool, long rank, String member) implements SchemeObject {
    @Override
    public Entry.Type entryType() {
      return Entry.Type.TABLE;
    }
  }

  Classifiers(SchemeTree tree, Release release) {
    super(tree, release, Classifier.class);
  }

  @Override
  void requireSupport(ObjectStatement statement) {
    Failure.refuseIf(
        !release.has(Flag.RESOURCE_POOLS), UNSUPPORTED, "Resource pool classifiers are disabled");
    Failure.refuseIf(
        statement.name().contains("/"),
        GENERIC_ERROR,
        "Symbol '/' is not allowed in the resource pool classifier name");
    Failure.refuseIf(
        statement.verb() == Verb.CREATE_OR_REPLACE, GENERIC_ERROR, "Unexpected token 'RESOURCE'");
  }

  @Override
  SchemePath pathOf(ObjectStatement statement) {
    return STORE.resolve(statement.name());
  }

  @Override
  Classifier define(
      ObjectStatement statement, Map<String, SettingValue> options, Optional<Classifier> held) {
    Function<String, Optional<String>> stated =
        name -> Optional.ofNullable(options.remove(name)).map(SettingValue::feature);
    Map<SchemePath, Classifier> others = tree.byPath(Classifier.class);
    others.remove(pathOf(statement));
    for (String name : statement.reset()) {
      if (!name.equalsIgnoreCase("MEMBER_NAME")) {
        throw Failure.unsupported("RESET of a classifier's " + name);
      }
    }
    var classifier =
        new Classifier(
            stated
                .apply("RESOURCE_POOL")
                .or(() -> held.map(Classifier::pool))
                .orElseThrow(
                    () -> new Failure(GENERIC_ERROR, "Missing required property resource_pool")),
            stated
                .apply("RANK")
                .map(Long::valueOf)
                .or(() -> held.map(Classifier::rank))
                .orElseGet(() ->
                    others.values().stream().mapToLong(Classifier::rank).max().orElse(0)
                        + RANK_STEP),
            stated
                .apply("MEMBER_NAME")
                .or(() -> held.filter(_ -> statement.reset().isEmpty()).map(Classifier::member))
                .orElse(""));
    requireNone(options);
    others.forEach((path, other) ->
        Failure.refuseIf(
            other.rank() == classifier.rank(),
            GENERIC_ERROR,
            "Classifier with rank " + other.rank() + " already exists, its name " + path.name()));
    return classifier;
  }
}

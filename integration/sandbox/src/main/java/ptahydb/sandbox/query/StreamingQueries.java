package ptahydb.sandbox.query;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.NOT_FOUND;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.PRECONDITION_FAILED;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SCHEME_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.UNSUPPORTED;

import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Flag;
import ptahydb.sandbox.core.Line;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.scheme.SchemeObject;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.table.Table;
import ptahydb.sandbox.yql.ObjectStatement;
import ptahydb.sandbox.yql.ObjectStatement.Verb;
import tech.ydb.proto.scheme.SchemeOperationProtos.Entry;

/** Streaming queries. None moves a message; compiling one checks that what it names exists. */
final class StreamingQueries extends ObjectKeeper<StreamingQueries.Query> {

  private static final int ENTRY_NUMBER = 26;

  record Query(ObjectStatement.Body body, boolean run, String pool) implements SchemeObject {
    @Override
    public Entry.Type entryType() {
      return Entry.Type.UNRECOGNIZED;
    }

    @Override
    public int entryNumber() {
      return ENTRY_NUMBER;
    }
  }

  StreamingQueries(SchemeTree tree, Release release) {
    super(tree, release, Query.class);
  }

  @Override
  void requireSupport(ObjectStatement statement) {
    Failure.refuseIf(release.before(Line.V26_1), GENERIC_ERROR, "Unexpected token 'STREAMING'");
    Failure.refuseIf(
        !release.has(Flag.STREAMING_QUERIES), UNSUPPORTED, "Streaming queries are disabled");
    Failure.refuseIf(
        !release.has(Flag.EXTERNAL_DATA_SOURCES),
        UNSUPPORTED,
        "External data sources are disabled");
  }

  @Override
  Query define(
      ObjectStatement statement, Map<String, SettingValue> options, Optional<Query> replaced) {
    Function<String, Optional<String>> stated =
        name -> Optional.ofNullable(options.remove(name)).map(SettingValue::feature);
    Optional<Query> held = replaced.filter(_ -> statement.verb() == Verb.ALTER);
    boolean forced = stated.apply("FORCE").map(Boolean::valueOf).orElse(false);
    Failure.refuseIf(
        held.isPresent() && statement.body().isPresent() && !forced,
        PRECONDITION_FAILED,
        "Changing the query text will result in the loss of the checkpoint. Please use FORCE=true to change the request text");
    var query =
        new Query(
            statement.body().or(() -> held.map(Query::body)).orElseThrow(),
            stated.apply("RUN").map(Boolean::valueOf).or(() -> held.map(Query::run)).orElse(true),
            stated.apply("RESOURCE_POOL").or(() -> held.map(Query::pool)).orElse(""));
    requireNone(options);
    if (query.run() || statement.body().isPresent()) {
      for (SchemePath path : query.body().paths()) {
        // A path below a table is taken for the topic of a changefeed.
        Failure.refuseIf(
            !tree.exists(path) && tree.find(path.parent(), Table.class).isEmpty(),
            SCHEME_ERROR,
            "Cannot find table '" + path + "'");
      }
      Failure.refuseIf(
          !query.pool().isEmpty()
              && !query.pool().equals(ResourcePools.DEFAULT)
              && !tree.exists(ResourcePools.DIRECTORY.resolve(query.pool())),
          NOT_FOUND,
          "Resource pool " + query.pool() + " not found");
    }
    return query;
  }
}

package ptahydb.sandbox.query;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SCHEME_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.UNSUPPORTED;

import java.util.stream.Stream;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Flag;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.scheme.SchemeObject;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.table.Table;
import ptahydb.sandbox.table.Tier;
import tech.ydb.proto.scheme.SchemeOperationProtos.Entry;
import tech.ydb.proto.table.YdbTable.TtlSettings;

/** External data sources, as far as the tiers of a TTL need them: a path that a tier can name. */
record DataSources(SchemeTree tree, Release release) {

  private record DataSource() implements SchemeObject {
    @Override
    public Entry.Type entryType() {
      return Entry.Type.EXTERNAL_DATA_SOURCE;
    }
  }

  void create(SchemePath path) {
    Failure.refuseIf(
        !release.has(Flag.EXTERNAL_DATA_SOURCES),
        UNSUPPORTED,
        "External data sources are disabled");
    tree.create(path, new DataSource());
  }

  void drop(SchemePath path) {
    Failure.refuseIf(
        tree.all(Table.class).flatMap(table -> namedBy(table.ttl())).anyMatch(path::equals),
        SCHEME_ERROR,
        "Other entities depend on this data source");
    tree.drop(path, DataSource.class);
  }

  void requireThoseOf(TtlSettings ttl) {
    namedBy(ttl).forEach(path -> tree.get(path, DataSource.class));
  }

  private static Stream<SchemePath> namedBy(TtlSettings ttl) {
    return Tier.of(ttl).stream().flatMap(tier -> tier.storage().stream());
  }
}

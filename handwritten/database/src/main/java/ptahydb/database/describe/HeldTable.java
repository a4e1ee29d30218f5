package ptahydb.database.describe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.engine.table.Tables;
import ptahydb.generated.Changefeeds;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Sha256;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Json;
import ptahydb.wire.ydb.table.DescribeTableResult;

/**
 * A table as a read found it.
 *
 * @param gaps what it holds that the model does not; no plan changes any of that
 */
public record HeldTable(
    YdbTable table, Changefeeds changefeeds, List<Gap> gaps, DescribeTableResult described) {
  /** Something unmodelled, and the facet that cannot be known because of it. */
  public record Gap(FamilyRules<?> facet, Subject owner, Reason why) {}

  /** The table with a fingerprint of all that was read of it. */
  static HeldTable of(
      YdbTable table, Changefeeds changefeeds, List<Gap> gaps, DescribeTableResult described) {
    String fingerprint =
        Sha256.of(
            Stream.concat(
                Stream.of(
                    Json.write(Binder.encode(YdbTable.SHAPE, table)),
                    Json.write(Binder.encode(Changefeeds.SHAPE, changefeeds))),
                gaps.stream().map(gap -> gap.why().line().getBytes(UTF_8))));
    RowTableProperties properties =
        RowTableProperties.SHAPE
            .edit(table.properties())
            .set(RowTableProperties.FINGERPRINT, fingerprint)
            .build();
    return new HeldTable(
        Tables.with(table, YdbTable.PROPERTIES, properties),
        changefeeds,
        List.copyOf(gaps),
        described);
  }

  public Optional<Reason> whyUnknown(FamilyRules<?> facet, Subject owner) {
    return gaps.stream()
        .filter(gap -> gap.facet().equals(facet) && gap.owner().equals(owner))
        .map(Gap::why)
        .findFirst();
  }
}

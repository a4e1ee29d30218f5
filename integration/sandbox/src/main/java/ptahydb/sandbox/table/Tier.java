package ptahydb.sandbox.table;

import java.util.List;
import java.util.Optional;
import ptahydb.sandbox.core.Raw;
import ptahydb.sandbox.scheme.SchemePath;
import tech.ydb.proto.table.YdbTable.TtlSettings;

/**
 * A step of a column table's TTL.
 *
 * @param storage the data source that rows move to; none where they are deleted
 */
public record Tier(int seconds, Optional<SchemePath> storage) {
  private static final int TIERED_TTL = 4;
  private static final int TIERS = 1;
  private static final int DATE_COLUMN = 1;
  private static final int EPOCH_COLUMN = 2;
  private static final int EXPIRY_OF_DATE = 2;
  private static final int EXPIRY_OF_EPOCH = 3;
  private static final int DELETE = 3;
  private static final int EVICT = 4;
  private static final int STORAGE = 1;

  /**
   * Gives a TTL that names its column the tiers. The bindings have no tiered mode, so it travels as
   * an unknown field, beside the plain mode that the checks of the column read.
   */
  public static TtlSettings into(TtlSettings column, List<Tier> tiers) {
    if (tiers.size() == 1 && tiers.getFirst().storage.isEmpty()) {
      return tiers.getFirst().expiring(column);
    }
    Raw list = Raw.EMPTY;
    for (Tier tier : tiers) {
      list = list.with(TIERS, tier.encode(column));
    }
    return column.toBuilder().setUnknownFields(Raw.EMPTY.with(TIERED_TTL, list).fields()).build();
  }

  public static boolean tiered(TtlSettings ttl) {
    return Raw.in(ttl).has(TIERED_TTL);
  }

  /** A TTL that only deletes is one tier, and no TTL is none. */
  public static List<Tier> of(TtlSettings ttl) {
    if (tiered(ttl)) {
      return Raw.in(ttl).message(TIERED_TTL).messages(TIERS).stream().map(Tier::decode).toList();
    }
    int seconds =
        ttl.getDateTypeColumn().getExpireAfterSeconds()
            + ttl.getValueSinceUnixEpoch().getExpireAfterSeconds();
    return ttl.getAllFields().isEmpty() ? List.of() : List.of(new Tier(seconds, Optional.empty()));
  }

  private TtlSettings expiring(TtlSettings column) {
    var ttl = column.toBuilder();
    if (column.hasDateTypeColumn()) {
      ttl.getDateTypeColumnBuilder().setExpireAfterSeconds(seconds);
    } else {
      ttl.getValueSinceUnixEpochBuilder().setExpireAfterSeconds(seconds);
    }
    return ttl.build();
  }

  private Raw encode(TtlSettings column) {
    TtlSettings ttl = expiring(column);
    Raw tier =
        ttl.hasDateTypeColumn()
            ? Raw.EMPTY.with(DATE_COLUMN, ttl.getDateTypeColumn())
            : Raw.EMPTY.with(EPOCH_COLUMN, ttl.getValueSinceUnixEpoch());
    return storage
        .map(path -> tier.with(EVICT, Raw.EMPTY.with(STORAGE, path.toString())))
        .orElseGet(() -> tier.with(DELETE, Raw.EMPTY));
  }

  private static Tier decode(Raw tier) {
    long seconds =
        tier.message(DATE_COLUMN).number(EXPIRY_OF_DATE)
            + tier.message(EPOCH_COLUMN).number(EXPIRY_OF_EPOCH);
    return new Tier(
        (int) seconds,
        tier.messages(EVICT).stream().findFirst().map(to -> SchemePath.of(to.text(STORAGE))));
  }
}

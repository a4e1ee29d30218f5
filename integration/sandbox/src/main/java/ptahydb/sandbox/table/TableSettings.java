package ptahydb.sandbox.table;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;

import com.google.protobuf.UnknownFieldSet;
import java.util.Map;
import java.util.Set;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Fields;
import ptahydb.sandbox.core.Flag;
import ptahydb.sandbox.core.Line;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.scheme.UserAttributes;
import ptahydb.sandbox.value.Family;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.Wire;
import ptahydb.sandbox.value.YqlType;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.common.CommonProtos.FeatureFlag;
import tech.ydb.proto.table.YdbTable;
import tech.ydb.proto.table.YdbTable.AlterTableRequest;
import tech.ydb.proto.table.YdbTable.ColumnFamily;
import tech.ydb.proto.table.YdbTable.DescribeTableResult;
import tech.ydb.proto.table.YdbTable.TtlSettings;

/** A table's settings and families, with the defaults and resets YDB applies to them. */
final class TableSettings {
  static final String DEFAULT_FAMILY = "default";

  private static final long DEFAULT_PARTITION_SIZE_MB = 2048;
  private static final int MIN_TTL_RUN_INTERVAL_SECONDS = 900;

  private final DescribeTableResult.Builder table;
  private final Release release;
  private final StatusCode invalid;

  TableSettings(DescribeTableResult.Builder table, Release release, StatusCode invalid) {
    this.table = table;
    this.release = release;
    this.invalid = invalid;
  }

  static DescribeTableResult.Builder defaults() {
    var table = DescribeTableResult.newBuilder().addColumnFamilies(newFamily(DEFAULT_FAMILY));
    table.getStorageSettingsBuilder().setStoreExternalBlobs(FeatureFlag.Status.DISABLED);
    table
        .getPartitioningSettingsBuilder()
        .setPartitioningBySize(FeatureFlag.Status.ENABLED)
        .setPartitionSizeMb(DEFAULT_PARTITION_SIZE_MB)
        .setPartitioningByLoad(FeatureFlag.Status.DISABLED)
        .setMinPartitionsCount(1);
    return table;
  }

  /** Applies every setting of the request but the TTL, which has to wait for the columns. */
  void apply(AlterTableRequest change) {
    Fields.refuse(change, "set_compaction_policy", "set_tiering", "drop_tiering");
    partitioning(change.getAlterPartitioningSettings());
    if (change.getSetKeyBloomFilter() != FeatureFlag.Status.STATUS_UNSPECIFIED) {
      table.setKeyBloomFilter(change.getSetKeyBloomFilter());
    }
    if (change.hasSetReadReplicasSettings()) {
      Failure.refuseIf(
          change.getSetReadReplicasSettings().getAllFields().isEmpty(),
          BAD_REQUEST,
          "Unknown read_replicas_settings type");
      table.setReadReplicasSettings(change.getSetReadReplicasSettings());
    }
    Failure.refuseIf(
        change.getAlterStorageSettings().getStoreExternalBlobs() == FeatureFlag.Status.ENABLED
            && !release.has(Flag.EXTERNAL_BLOBS),
        BAD_REQUEST,
        "Setting store_external_blobs to ENABLED is not allowed");
    table.mergeStorageSettings(change.getAlterStorageSettings());
    change.getAddColumnFamiliesList().forEach(this::family);
    change.getAlterColumnFamiliesList().forEach(this::family);
    Map<String, String> attributes =
        UserAttributes.altered(table.getAttributesMap(), change.getAlterAttributesMap());
    table.clearAttributes().putAllAttributes(attributes);
  }

  void ttl(TtlSettings ttl) {
    Failure.refuseIf(
        ttl.getModeCase() == TtlSettings.ModeCase.MODE_NOT_SET,
        BAD_REQUEST,
        "TTL mode must be specified");
    String column = ttlColumn(ttl);
    YqlType type = Wire.type(table.getColumns(Columns.position(table, column, invalid)).getType());
    boolean fits =
        ttl.hasDateTypeColumn()
            ? type.in(Family.MOMENT)
            : ttl.getValueSinceUnixEpoch().getColumnUnitValue() != 0
                && Set.of(Primitive.UINT32, Primitive.UINT64, Primitive.DYNUMBER)
                    .contains(type.required());
    Failure.refuseIf(
        !fits, invalid, "Unsupported column type or unit for TTL on column '" + column + "'");
    int interval = ttl.getRunIntervalSeconds();
    Failure.refuseIf(
        interval > 0 && interval < MIN_TTL_RUN_INTERVAL_SECONDS,
        invalid,
        "TTL run interval cannot be less than limit: " + MIN_TTL_RUN_INTERVAL_SECONDS);
    table.setTtlSettings(ttl);
  }

  static String ttlColumn(TtlSettings ttl) {
    return ttl.hasDateTypeColumn()
        ? ttl.getDateTypeColumn().getColumnName()
        : ttl.getValueSinceUnixEpoch().getColumnName();
  }

  /** Switching either kind of splitting on resets what the request leaves out, on every line. */
  private void partitioning(YdbTable.PartitioningSettings change) {
    Fields.refuse(change, "partition_by");
    var held = table.getPartitioningSettingsBuilder();
    if (change.getPartitioningBySize() == FeatureFlag.Status.DISABLED) {
      Failure.refuseIf(
          change.getPartitionSizeMb() != 0,
          BAD_REQUEST,
          "Auto partitioning partition size is set while auto partitioning by size is disabled");
      held.clearPartitionSizeMb();
    } else if (change.getPartitioningBySize() == FeatureFlag.Status.ENABLED) {
      held.setPartitionSizeMb(DEFAULT_PARTITION_SIZE_MB).setMinPartitionsCount(1);
    } else if (change.getPartitionSizeMb() != 0) {
      held.setPartitioningBySize(FeatureFlag.Status.ENABLED);
    }
    if (change.getPartitioningByLoad() == FeatureFlag.Status.ENABLED) {
      held.setMinPartitionsCount(1);
    }
    held.mergeFrom(change);
  }

  private void family(ColumnFamily change) {
    Failure.refuseIf(change.getName().isEmpty(), BAD_REQUEST, "Missing column family name");
    Failure.refuseIf(
        change.getKeepInMemory() == FeatureFlag.Status.ENABLED,
        BAD_REQUEST,
        "Setting keep_in_memory to ENABLED is not allowed");
    ColumnFamily.Builder held =
        table.getColumnFamiliesBuilderList().stream()
            .filter(family -> family.getName().equals(change.getName()))
            .findAny()
            .orElseGet(
                () -> table.addColumnFamiliesBuilder().mergeFrom(newFamily(change.getName())));
    UnknownFieldSet cacheMode = held.getUnknownFields();
    // Before 25.3 the table service has no cache mode field, and drops it without a word.
    if (change.getUnknownFields().hasField(Fields.FAMILY_CACHE_MODE)
        && !release.before(Line.V25_3)) {
      Failure.refuseIf(
          !release.has(Flag.CACHE_MODES), BAD_REQUEST, "Setting cache_mode is not allowed");
      cacheMode = change.getUnknownFields();
    }
    held.mergeFrom(change).clearKeepInMemory().setUnknownFields(cacheMode);
  }

  private static ColumnFamily newFamily(String name) {
    return ColumnFamily.newBuilder()
        .setName(name)
        .setCompression(ColumnFamily.Compression.COMPRESSION_NONE)
        .build();
  }
}

package ptahydb.sandbox.query;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SCHEME_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.UNSUPPORTED;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Flag;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.scheme.SchemeObject;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.yql.ObjectStatement;
import ptahydb.sandbox.yql.ObjectStatement.Verb;
import tech.ydb.proto.scheme.SchemeOperationProtos.Entry;

/** Resource pools, which YDB keeps in a directory of its own. They limit nothing here. */
public final class ResourcePools extends ObjectKeeper<ResourcePools.Pool> {

  static final SchemePath DIRECTORY =
      SchemePath.DATABASE.resolve(".metadata/workload_manager/pools");
  static final List<String> COUNTS = List.of("CONCURRENT_QUERY_LIMIT", "QUEUE_SIZE");
  static final List<String> PERCENTAGES =
      List.of(
          "DATABASE_LOAD_CPU_THRESHOLD",
          "RESOURCE_WEIGHT",
          "TOTAL_CPU_LIMIT_PERCENT_PER_NODE",
          "QUERY_CPU_LIMIT_PERCENT_PER_NODE",
          "QUERY_MEMORY_LIMIT_PERCENT_PER_NODE");
  static final double UNLIMITED = -1;
  static final String DEFAULT = "default";

  private static final int ENTRY_NUMBER = 21;

  /** The limits that are set. */
  record Pool(Map<String, Double> limits) implements SchemeObject {
    @Override
    public Entry.Type entryType() {
      return Entry.Type.UNRECOGNIZED;
    }

    @Override
    public int entryNumber() {
      return ENTRY_NUMBER;
    }
  }

  public ResourcePools(SchemeTree tree, Release release) {
    super(tree, release, Pool.class);
  }

  /** What YDB does at a database's first query. */
  public void createDefault() {
    if (release.has(Flag.RESOURCE_POOLS)) {
      tree.create(DIRECTORY.resolve(DEFAULT), new Pool(Map.of()));
    }
  }

  @Override
  void requireSupport(ObjectStatement statement) {
    Failure.refuseIf(
        !release.has(Flag.RESOURCE_POOLS),
        UNSUPPORTED,
        "Resource pools are disabled. Please contact your system administrator to enable it");
    Failure.refuseIf(
        statement.name().contains("/"),
        GENERIC_ERROR,
        "Resource pool id should not contain '/' symbol");
    Failure.refuseIf(
        statement.verb() == Verb.CREATE_OR_REPLACE, GENERIC_ERROR, "Unexpected token 'RESOURCE'");
    Failure.refuseIf(
        statement.verb() == Verb.CREATE && statement.settings().isEmpty(),
        GENERIC_ERROR,
        "Missing WITH");
    Failure.refuseIf(
        statement.verb() == Verb.CREATE && statement.name().equals(DEFAULT),
        GENERIC_ERROR,
        "Cannot create default pool manually");
  }

  @Override
  SchemePath pathOf(ObjectStatement statement) {
    return DIRECTORY.resolve(statement.name());
  }

  @Override
  Pool define(ObjectStatement statement, Map<String, SettingValue> options, Optional<Pool> held) {
    Map<String, Double> stated = new HashMap<>();
    statement.reset().forEach(name -> stated.put(name.toUpperCase(Locale.ROOT), UNLIMITED));
    options.forEach((name, option) -> stated.put(name, number(name, option)));
    for (String name : stated.keySet()) {
      Failure.refuseIf(
          !COUNTS.contains(name) && !PERCENTAGES.contains(name),
          GENERIC_ERROR,
          "Unknown property: " + name);
      Failure.refuseIf(
          statement.name().equals(DEFAULT) && admits(name),
          GENERIC_ERROR,
          "Can not change property " + name + " for default pool");
    }
    Map<String, Double> limits = new HashMap<>(held.map(Pool::limits).orElse(Map.of()));
    limits.putAll(stated);
    limits.values().removeIf(limit -> limit == UNLIMITED);
    Failure.refuseIf(
        limits.containsKey("QUEUE_SIZE")
            && limits.keySet().stream().noneMatch(ResourcePools::admits),
        SCHEME_ERROR,
        "queue_size unsupported without concurrent_query_limit or database_load_cpu_threshold");
    return new Pool(limits);
  }

  private static boolean admits(String name) {
    return name.equals("CONCURRENT_QUERY_LIMIT") || name.equals("DATABASE_LOAD_CPU_THRESHOLD");
  }

  private static double number(String name, SettingValue option) {
    boolean count = COUNTS.contains(name);
    if (!option.feature().matches(count ? "-1|\\d+" : "-1|\\d+(\\.\\d+)?")
        || Double.parseDouble(option.feature()) > (count ? Integer.MAX_VALUE : 100)) {
      throw option.refused("Failed to parse property " + option.name());
    }
    return Double.parseDouble(option.feature());
  }
}

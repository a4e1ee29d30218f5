package ptahydb.engine.table;

import static ptahydb.kernel.Reason.name;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import ptahydb.generated.CacheMode;
import ptahydb.generated.ColumnFamilies;
import ptahydb.generated.Family;
import ptahydb.generated.FamilyCompression;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.yql.Yql;

/** The column families of a row table. YDB adds and changes them, and never drops one. */
public final class FamiliesRules implements FamilyRules<ColumnFamilies> {
  public static final FamiliesRules INSTANCE = new FamiliesRules();

  /** The family of every column that no other one lists. Every table has it. */
  public static final String DEFAULT = "default";

  private static final List<Setting<Family, ?>> STORAGE = Family.SHAPE.group("storage");

  private FamiliesRules() {}

  @Override
  public Model<ColumnFamilies> model() {
    return ColumnFamilies.MODEL;
  }

  /** The family of each column that is outside the default one, in the columns' name order. */
  public static Map<String, String> placement(ColumnFamilies families) {
    Map<String, String> placement = new TreeMap<>();
    for (Family family : families.columnFamilies()) {
      for (String column : family.fields()) {
        String other = placement.put(column, family.name());
        if (other != null) {
          throw Refusal.invalid(
              "column %s is in two column families, %s and %s",
              name(column), name(other), name(family.name()));
        }
      }
    }
    return placement;
  }

  /** The families, and any that the placement names, in name order and holding exactly these. */
  public static ColumnFamilies placed(ColumnFamilies families, Map<String, String> placement) {
    Map<String, Family> byName = byName(families);
    placement.values().forEach(name -> byName.computeIfAbsent(name, FamiliesRules::bare));
    Map<String, List<String>> fields =
        placement.keySet().stream().sorted().collect(Collectors.groupingBy(placement::get));
    byName.replaceAll((name, family) ->
        Family.SHAPE.edit(family).set(Family.FIELDS, fields.getOrDefault(name, List.of())).build());
    return new ColumnFamilies(List.copyOf(byName.values()));
  }

  /** Without the default family where it is as YDB makes it. */
  public static ColumnFamilies brief(ColumnFamilies families) {
    Family usual = Family.SHAPE.withDefaults(bare(DEFAULT));
    return new ColumnFamilies(
        families.columnFamilies().stream()
            .filter(f -> !Family.SHAPE.withDefaults(f).equals(usual))
            .toList());
  }

  private static Family bare(String name) {
    return Family.SHAPE.draft().set(Family.NAME, name).build();
  }

  private static Map<String, Family> byName(ColumnFamilies families) {
    Map<String, Family> byName = new TreeMap<>();
    families.columnFamilies().forEach(family -> byName.put(family.name(), family));
    return byName;
  }

  @Override
  public void validate(Subject subject, ColumnFamilies families) {
    if (placement(families).containsValue(DEFAULT)) {
      throw Refusal.invalid("the default column family holds every other column, and lists none");
    }
  }

  static void validateColumns(YdbTable table) {
    placement(table.families())
        .forEach((column, family) ->
            Refusal.checking(
                Reason.of("column family %s", name(family)),
                () -> {
                  if (table.key().contains(Tables.named(table, column).name())) {
                    throw Refusal.unsupported(
                        "key column %s must stay in the default family", name(column));
                  }
                }));
  }

  @Override
  public ColumnFamilies effective(ColumnFamilies families) {
    Map<String, Family> all = byName(families);
    all.putIfAbsent(DEFAULT, bare(DEFAULT));
    return ColumnFamilies.SHAPE.withDefaults(
        placed(new ColumnFamilies(List.copyOf(all.values())), placement(families)));
  }

  @Override
  public ColumnFamilies outcome(ColumnFamilies held, ColumnFamilies declared) {
    Map<String, Family> all = byName(held);
    declared
        .columnFamilies()
        .forEach(family -> all.merge(family.name(), family, Family.SHAPE::over));
    return effective(placed(new ColumnFamilies(List.copyOf(all.values())), placement(declared)));
  }

  /** A cache mode cannot be unset, and the regular one is what a family without any has. */
  @Override
  public ColumnFamilies nearest(ColumnFamilies state, ColumnFamilies earlier) {
    Map<String, Family> all = byName(earlier);
    for (Family now : state.columnFamilies()) {
      all.computeIfPresent(
          now.name(),
          (_, was) ->
              now.cacheMode().isPresent() && was.cacheMode().isEmpty()
                  ? Family.SHAPE.edit(was).set(Family.CACHE_MODE, CacheMode.REGULAR).build()
                  : was);
    }
    return new ColumnFamilies(List.copyOf(all.values()));
  }

  /** A family that never had a cache mode is a regular one. */
  @Override
  public Optional<Reason> unrestored(ColumnFamilies earlier, ColumnFamilies reached) {
    Map<String, Family> before = byName(nearest(reached, earlier));
    List<Mention> kept =
        reached.columnFamilies().stream()
            .filter(now -> !now.equals(before.get(now.name())))
            .map(now -> Reason.name(now.name()))
            .toList();
    return Optional.of(kept)
        .filter(names -> !names.isEmpty())
        .map(names ->
            Reason.of(
                "YDB removes neither a family nor its setting, so column_families keeps what the change gave %s",
                Reason.list(names)));
  }

  @Override
  public List<String> statements(Subject subject, Change<ColumnFamilies> change) {
    if (!(change instanceof Change.Alter<ColumnFamilies>(var held, var declared))) {
      throw Refusal.invalid("column families come and go with their table");
    }
    Map<String, Family> before = byName(effective(held));
    List<String> actions = new ArrayList<>();
    List<String> settings = new ArrayList<>();
    for (Family family : byName(declared).values()) {
      Family was = before.get(family.name());
      if (was == null) {
        actions.add("ADD " + definition(family));
        continue;
      }
      for (Setting<Family, ?> setting : STORAGE) {
        setting
            .yqlIn(family)
            .filter(_ -> !setting.same(was, family))
            .ifPresent(value ->
                settings.add(
                    "ALTER FAMILY "
                        + Yql.name(family.name())
                        + " SET "
                        + setting.key().toUpperCase(Locale.ROOT)
                        + " "
                        + value));
      }
    }
    actions.addAll(settings);
    Map<String, String> from = placement(held);
    Map<String, String> to = placement(declared);
    from.keySet().forEach(column -> to.putIfAbsent(column, DEFAULT));
    to.forEach((column, family) -> {
      if (!family.equals(from.get(column))) {
        actions.add("ALTER COLUMN " + Yql.name(column) + " SET FAMILY " + Yql.name(family));
      }
    });
    return actions.isEmpty()
        ? List.of()
        : List.of(Tables.alter(subject, String.join(", ", actions)));
  }

  /** The FAMILY entries of a CREATE TABLE. */
  static List<String> definitions(ColumnFamilies families) {
    return byName(families).values().stream()
        .filter(family -> !family.equals(bare(DEFAULT)))
        .map(FamiliesRules::definition)
        .toList();
  }

  private static String definition(Family family) {
    return "FAMILY "
        + Yql.name(family.name())
        + " ("
        + Family.SHAPE.upperCaseYql(family, STORAGE)
        + ")";
  }

  @Override
  public Hazard hazard(Change<ColumnFamilies> change) {
    return Hazard.behavioral("changes where and how YDB stores columns");
  }

  /** Every table has the default family, so that one counts only when it is stored otherwise. */
  @Override
  public long count(ColumnFamilies families) {
    return families.columnFamilies().stream()
        .filter(family ->
            !family.name().equals(DEFAULT)
                || family.data().isPresent()
                || Family.COMPRESSION.resolvedIn(family) != FamilyCompression.OFF
                || family.cacheMode().equals(Optional.of(CacheMode.IN_MEMORY)))
        .count();
  }
}

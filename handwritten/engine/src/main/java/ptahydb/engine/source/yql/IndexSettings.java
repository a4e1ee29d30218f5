package ptahydb.engine.source.yql;

import static ptahydb.kernel.Reason.name;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import ptahydb.engine.source.SourceValues.Sourced;
import ptahydb.engine.source.yql.YqlSchema.Origin;
import ptahydb.engine.source.yql.YqlSchema.Table;
import ptahydb.engine.table.IndexPropertiesRules;
import ptahydb.generated.IndexProperties;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;

/**
 * The settings of a load's global indexes. YDB takes them only in {@code ALTER TABLE ... ALTER
 * INDEX ... SET}, so that is how an export states them.
 */
final class IndexSettings {
  private final Map<Subject, Sourced<Origin>> stated = new LinkedHashMap<>();

  static boolean comeNext(Cursor in) {
    return in.sees("ALTER", "TABLE") && in.peek(3).is("ALTER") && in.peek(4).is("INDEX");
  }

  /** Keeps a value that a CREATE TABLE gave, if it is an index's, and tells whether it did. */
  boolean keep(Sourced<Origin> facet) {
    boolean ofIndex = facet.value().value() instanceof IndexProperties;
    if (ofIndex) {
      stated.put(facet.value().subject(), facet);
    }
    return ofIndex;
  }

  void read(Cursor in, Paths paths, Map<SchemePath, Table> tables, Origin origin) {
    in.expect("ALTER", "TABLE");
    SchemePath path = paths.read(in);
    Table table = tables.get(path);
    do {
      in.expect("ALTER", "INDEX");
      Token start = in.peek();
      String name = in.name();
      if (table == null
          || table.declaration().indexes().stream().noneMatch(index -> index.name().equals(name))) {
        throw new YqlFault(
            YqlFault.Code.UNDECLARED,
            start,
            Reason.of(
                "no statement before this gives table %s a global index %s", path, name(name)));
      }
      in.expect("SET");
      Subject index = Subject.index(path, name);
      set(
          index,
          Refusal.concerning(
              index,
              () -> Binder.bind(IndexProperties.SHAPE, Declaration.mapping(Settings.list(in)))),
          origin);
    } while (in.accept(","));
  }

  private void set(Subject index, IndexProperties settings, Origin origin) {
    Sourced<Origin> earlier = stated.get(index);
    IndexProperties all =
        earlier != null && earlier.value().value() instanceof IndexProperties before
            ? IndexProperties.SHAPE.over(before, settings)
            : settings;
    var value = new ModelValue<>(IndexPropertiesRules.INSTANCE, index, all);
    value.creation().validate();
    stated.put(index, new Sourced<>(value, origin));
  }

  Stream<Sourced<Origin>> values() {
    return stated.values().stream();
  }
}

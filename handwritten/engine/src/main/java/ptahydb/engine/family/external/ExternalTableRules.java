package ptahydb.engine.family.external;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import ptahydb.engine.plan.Writers;
import ptahydb.generated.DataSource;
import ptahydb.generated.ExternalTable;
import ptahydb.generated.TypeNames;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.model.Option;
import ptahydb.kernel.model.PlainColumn;
import ptahydb.kernel.model.ScalarType;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.JointPlan;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Need;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.plan.Surroundings;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Json;
import ptahydb.kernel.yql.Cursor;

/** An external table reads an object storage, and goes along when that source is made anew. */
public final class ExternalTableRules extends ExternalRules<ExternalTable> {

  public static final ExternalTableRules INSTANCE = new ExternalTableRules();

  /** The one option whose value is a list, in JSON. */
  public static final String PARTITIONED_BY = "PARTITIONED_BY";

  private static final String OBJECT_STORAGE = "ObjectStorage";

  private ExternalTableRules() {
    super(
        ExternalTable.OPTIONS,
        ExternalTable.ACCESS,
        List.of(ExternalTable.DATA_SOURCE, ExternalTable.LOCATION));
  }

  @Override
  public Model<ExternalTable> model() {
    return ExternalTable.MODEL;
  }

  @Override
  String columns(ExternalTable table) {
    return lines(table.columns().stream().map(PlainColumn::yql));
  }

  @Override
  boolean isPath(String option) {
    return option.equals("DATA_SOURCE");
  }

  @Override
  public void validate(Subject subject, ExternalTable table) {
    super.validate(subject, table);
    if (table.columns().isEmpty()) {
      throw Refusal.invalid("it needs a column");
    }
    table.options().forEach(ExternalTableRules::asKept);
  }

  /** YDB keeps no empty format, compression or list, and has one spelling of a list. */
  @Override
  public ExternalTable withoutIdle(ExternalTable table) {
    List<Option> kept =
        table.options().stream()
            .map(ExternalTableRules::asKept)
            .filter(option ->
                !switch (option.name()) {
                  case "FORMAT", "COMPRESSION" -> option.value().isEmpty();
                  case PARTITIONED_BY -> option.value().equals("[]");
                  default -> false;
                })
            .toList();
    return ExternalTable.SHAPE.edit(table).set(ExternalTable.OPTIONS, kept).build();
  }

  @CanIgnoreReturnValue
  private static Option asKept(Option option) {
    if (!option.name().equals(PARTITIONED_BY)) {
      return option;
    }
    try {
      if (Json.read(option.value().getBytes(UTF_8)) instanceof Declaration.Sequence names) {
        names.items().forEach(new ScalarType.Text()::read);
        return new Option(PARTITIONED_BY, new String(Json.write(names), UTF_8));
      }
    } catch (Refusal _) {
      // Refused below, with what the option takes.
    }
    throw Refusal.invalid("option PARTITIONED_BY takes a JSON list of columns, such as [\"year\"]");
  }

  @Override
  public List<Entry> read(Cursor in, Opening opening) {
    Declaration columns =
        ExternalTable.COLUMNS.type().write(PlainColumn.list(in.group(), TypeNames.YQL_ALIASES));
    return Stream.concat(
            Stream.of(new Entry(ExternalTable.COLUMNS.key(), columns)),
            super.read(in, opening).stream())
        .toList();
  }

  @Override
  public List<Need> needs(ExternalTable table) {
    return List.of(Need.of(DataSource.MODEL, table.dataSource()));
  }

  @Override
  public void plan(JointPlan plan) {
    Surroundings around = plan.around();
    var writers = new Writers(plan.steps());
    Predicate<ExternalTable> losesSource =
        table -> sourceOf(table, around).filter(writers::recreate).isPresent();
    Map<Subject, Operation<ExternalTable>> changes = new LinkedHashMap<>();
    plan.changes(this).forEach(change -> changes.put(change.subject(), change));
    around
        .held(this)
        .values()
        .forEach((subject, held) -> {
          if (losesSource.test(held)) {
            changes.putIfAbsent(
                subject, new Operation<>(this, subject, new Change.Alter<>(held, held)));
          }
        });
    around
        .heldElsewhere(this)
        .values()
        .forEach((subject, held) -> {
          if (losesSource.test(held)) {
            throw Refusal.unsupported(
                "%s reads a data source that the plan drops and creates again; select its directory too",
                subject);
          }
        });
    changes.forEach((subject, change) -> {
      change
          .change()
          .after()
          .flatMap(table -> sourceOf(table, around))
          .ifPresent(source -> requireObjectStorage(subject, source, around));
      plan.addInOrder(
          subject, steps(plan, change, change.change().before().filter(losesSource).isEmpty()));
    });
  }

  private Optional<Subject> sourceOf(ExternalTable table, Surroundings around) {
    return needs(table).getFirst().in(around.databasePath());
  }

  private static void requireObjectStorage(Subject table, Subject source, Surroundings around) {
    if (around.declared(DataSourceRules.INSTANCE).known(source)
            instanceof Known.Present<DataSource>(DataSource declared)
        && !declared.sourceType().equals(OBJECT_STORAGE)) {
      throw Refusal.invalid(
          "%s reads %s, and YDB takes an external table only over a source of type %s",
          table, source, Reason.term(OBJECT_STORAGE));
    }
  }
}

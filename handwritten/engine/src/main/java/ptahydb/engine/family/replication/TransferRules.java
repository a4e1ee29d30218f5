package ptahydb.engine.family.replication;

import static ptahydb.kernel.Reason.name;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ptahydb.engine.common.ViewQuery;
import ptahydb.engine.family.changefeed.ChangefeedRules;
import ptahydb.engine.family.topic.Consumers;
import ptahydb.engine.family.topic.TopicRules;
import ptahydb.generated.Changefeeds;
import ptahydb.generated.SourceDatabase;
import ptahydb.generated.Topic;
import ptahydb.generated.Transfer;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Draft;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.JointPlan;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Need;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.plan.Surroundings;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Yql;

/** What YDB does with a transfer that a table of settings cannot say. */
public final class TransferRules extends FollowerRules<Transfer> {
  public static final TransferRules INSTANCE = new TransferRules();

  private static final List<Setting<Transfer, ?>> BATCH = Transfer.SHAPE.group("batch");

  private TransferRules() {
    super(Transfer.MODEL, Transfer.STATE);
  }

  /** The topic or the changefeed that it reads, if that is of its own database. */
  public static Optional<SchemePath> localSource(Transfer transfer) {
    return Optional.of(SchemePath.of(transfer.source()))
        .filter(_ -> transfer.connectionString().isEmpty());
  }

  @Override
  public List<Entry> read(Cursor in, Opening opening) {
    return FollowerSyntax.transfer(in, opening);
  }

  /**
   * The lambda is checked where it is written, since YDB may hold one in a form that is not inline.
   */
  @Override
  public void validate(Subject subject, Transfer transfer) {
    Sources.validate(source(transfer));
    if (localSource(transfer).isPresent()) {
      Sources.validateRelative(Transfer.SOURCE, transfer.source());
    } else {
      Sources.validateRemote(Transfer.SOURCE, transfer.source());
    }
    Sources.validateRelative(Transfer.TARGET, transfer.target());
    transfer.consumer().ifPresent(Consumers::validateName);
  }

  @Override
  public Transfer withoutIdle(Transfer transfer) {
    SourceDatabase source = Sources.canonical(source(transfer));
    return Transfer.SHAPE
        .edit(with(transfer, source))
        .set(Transfer.SOURCE, Sources.absolute(source, transfer.source()))
        .set(Transfer.USING, transfer.using().strip())
        .build();
  }

  /** The consumer that YDB made goes with the transfer, so naming it again would name nothing. */
  @Override
  public Transfer declared(Transfer held) {
    Draft<Transfer> declared = Transfer.SHAPE.edit(super.declared(held));
    held.consumer()
        .filter(Consumers::isGenerated)
        .ifPresent(_ -> declared.clear(Transfer.CONSUMER));
    return declared.build();
  }

  @Override
  Reason byHand() {
    return Reason.of(
        "drop it with DROP TRANSFER, which loses the position of a consumer that YDB made for it");
  }

  @Override
  public void check(Change<Transfer> change, Capabilities target) {
    super.check(change, target);
    newLambda(change).ifPresent(Lambdas::yql);
  }

  private static Optional<String> newLambda(Change<Transfer> change) {
    return change
        .after()
        .filter(after -> change.before().filter(before -> sameLambda(before, after)).isEmpty())
        .map(after -> after.using().strip());
  }

  /** Line ends, spacing and comments are how a file was saved, and no change of the lambda. */
  private static boolean sameLambda(Transfer one, Transfer other) {
    return ViewQuery.same(one.using(), other.using());
  }

  @Override
  public boolean satisfies(Transfer held, Transfer declared) {
    return super.satisfies(held, withLambdaOf(held, declared));
  }

  @Override
  public boolean same(Transfer one, Transfer other) {
    return super.same(one, withLambdaOf(one, other));
  }

  private static Transfer withLambdaOf(Transfer model, Transfer transfer) {
    return sameLambda(model, transfer)
        ? Transfer.SHAPE.edit(transfer).copy(Transfer.USING, model).build()
        : transfer;
  }

  @Override
  public List<String> statements(Subject subject, Change<Transfer> change) {
    return List.of(
        model().statement(change.action().name(), subject.path())
            + switch (change) {
              case Change.Create<Transfer>(Transfer declared) -> definition(declared);
              case Change.Alter<Transfer> alter -> " " + actions(alter);
              case Change.Drop<Transfer> _ -> "";
            });
  }

  private String definition(Transfer declared) {
    return " FROM "
        + Yql.name(declared.source())
        + " TO "
        + Yql.name(declared.target())
        + " USING "
        + Lambdas.yql(declared.using())
        + Yql.clause(
            "WITH",
            joined(
                Sources.yql(source(declared)),
                Transfer.SHAPE.upperCaseYql(declared, List.of(Transfer.CONSUMER)),
                Transfer.SHAPE.upperCaseYql(declared, BATCH)));
  }

  private String actions(Change.Alter<Transfer> change) {
    Transfer before = effective(change.held());
    Transfer after = effective(change.declared());
    String batch =
        BATCH.stream().allMatch(setting -> setting.same(before, after))
            ? ""
            : Transfer.SHAPE.upperCaseYql(after, BATCH);
    return joined(
        newLambda(change).map(lambda -> "SET USING " + Lambdas.yql(lambda)).orElse(""),
        Yql.clause(
                "SET",
                joined(Sources.changedYql(source(change.held()), source(change.declared())), batch))
            .strip());
  }

  @Override
  public Hazard hazard(Change<Transfer> change) {
    return switch (change) {
      case Change.Create<Transfer> _ -> Hazard.additive("creates a transfer");
      case Change.Alter<Transfer> _ ->
          Hazard.behavioral("changes how the transfer writes its table");
      case Change.Drop<Transfer> _ ->
          Hazard.destructive(
              "the transfer stops, and the position of a consumer that YDB made for it is lost");
    };
  }

  @Override
  public Optional<Reason> irrecoverable(Change<Transfer> change) {
    return change instanceof Change.Alter && newLambda(change).isPresent()
        ? Optional.of(Reason.of("the rows that one lambda wrote stay under the other"))
        : super.irrecoverable(change);
  }

  @Override
  public Transfer nearest(Transfer state, Transfer earlier) {
    return Transfer.SHAPE
        .edit(super.nearest(state, earlier))
        .copy(Transfer.USING, Lambdas.isInline(earlier.using()) ? earlier : state)
        .build();
  }

  @Override
  public Optional<Reason> whyNotAgain(Transfer dropped) {
    return Optional.of(Reason.of("its lambda was not written inline"))
        .filter(_ -> !Lambdas.isInline(dropped.using()));
  }

  @Override
  public List<Need> needs(Transfer transfer) {
    List<Need> needs = new ArrayList<>(Sources.secrets(source(transfer)));
    needs.add(Need.table(transfer.target()));
    localSource(transfer).ifPresent(_ -> needs.add(Need.anything(transfer.source())));
    return needs;
  }

  @Override
  public List<FamilyRules<?>> consults() {
    return List.of(TopicRules.INSTANCE, ChangefeedRules.INSTANCE);
  }

  /** YDB creates no transfer into a missing table, and one of a missing topic only to stop it. */
  @Override
  public void checkDeclared(Subject subject, Transfer declared, Surroundings around) {
    if (!around.declaresTable(SchemePath.of(declared.target()))) {
      throw Refusal.invalid(
          "it writes table %s, which the schema does not declare", name(declared.target()));
    }
    if (localSource(declared).filter(source -> !mayRemain(source, around)).isPresent()) {
      throw Refusal.invalid(
          "it reads %s, which the schema declares neither as a topic nor as a table's changefeed",
          name(declared.source()));
    }
  }

  /** What the source or the read does not describe, no plan drops. */
  private static boolean mayRemain(SchemePath source, Surroundings around) {
    Subject table = Subject.table(SchemePath.of(source.directory()));
    if (around.declaresTable(table.path())) {
      boolean declared =
          switch (around.declared(ChangefeedRules.INSTANCE).known(table)) {
            case Known.Present<Changefeeds>(Changefeeds feeds) ->
                ChangefeedRules.has(feeds, source.name());
            case Known.Absent<Changefeeds> _ -> false;
            case Known.Unread<Changefeeds> _ -> true;
          };
      return declared || around.held(ChangefeedRules.INSTANCE).unread().containsKey(table);
    }
    Subject topic = Subject.object(Topic.MODEL.kind(), source);
    Known<Topic> held = around.held(TopicRules.INSTANCE).known(topic);
    return switch (around.declared(TopicRules.INSTANCE).known(topic)) {
      case Known.Present<Topic> _ -> true;
      case Known.Absent<Topic> _ -> held instanceof Known.Unread;
      case Known.Unread<Topic> _ -> !(held instanceof Known.Absent);
    };
  }

  @Override
  public void plan(JointPlan plan) {
    Map<Subject, Transfer> kept = kept(plan.around(), plan.changes(this));
    if (!kept.isEmpty()) {
      kept.forEach(new TransferGuard(plan.steps())::protect);
    }
    super.plan(plan);
  }
}

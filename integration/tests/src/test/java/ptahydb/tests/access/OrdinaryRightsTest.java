package ptahydb.tests.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.fault.Fault;
import ptahydb.tests.tables.Rig;
import ptahydb.wire.CommonObjectSupport.Kind;
import ptahydb.wire.ModelKnowledge;
import ptahydb.workbench.cli.DatabasePlan;
import ptahydb.workbench.database.Inspection;
import ptahydb.workbench.host.DatabaseSession;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;

/** A user who is no administrator, and may not see all of the database. */
class OrdinaryRightsTest {
  private static final String TABLE =
      "tables: {orders: {schema: %s, columns: {id: {type: Int64, primary: true}}}}\n";

  @AutoClose private final Rig rig = new Rig(Rig.NEWEST, "EnableResourcePools");

  @BeforeEach
  void createTheUser() {
    rig.operator.run("CREATE USER deploy PASSWORD 'Canary1!'");
  }

  @Test
  void rightsOnOneDirectoryAreEnoughToPlanAndApplyIt() {
    rig.operator.run("CREATE TABLE `teams/shop/old` (id Int64 NOT NULL, PRIMARY KEY (id))");
    rig.operator.run("CREATE TOPIC `teams/other/events`");
    rig.operator.run("GRANT USE ON `teams/shop` TO deploy");

    try (DatabaseSession session = rig.signIn("deploy", "Canary1!")) {
      var schema = rig.load(TABLE.formatted("teams/shop/new"));
      List<String> selected = List.of("teams/shop", "teams/shop/new");
      var units = DatabasePlan.of(session, schema, selected, false).units();
      session.execute(units, session.inputsOf(units));

      assertThat(rig.operator.tables()).containsExactly("teams/shop/new/orders");
      assertThat(DatabasePlan.of(session, schema, selected, false).preview()).isEmpty();
      assertThatThrownBy(() -> Inspection.read(session, List.of("teams/other")))
          .as("what is hidden is not read as empty")
          .hasMessageContainingAll("teams/other", "UNAUTHORIZED");
    }
  }

  @Test
  void aSecretThatPredatesTheUsersRightsIsLeftAloneAndTheRestIsPlanned() {
    rig.operator.run("CREATE SECRET `shop/key` WITH (value = 'x')");
    rig.operator.run("GRANT USE ON `/local` TO deploy");

    try (DatabaseSession session = rig.signIn("deploy", "Canary1!")) {
      var plan = DatabasePlan.of(session, rig.load(TABLE.formatted("shop")), List.of(), false);

      assertThat(Rig.heads(String.join("\n", plan.preview())))
          .containsExactly("CREATE TABLE shop/orders");
    }
  }

  @Test
  void aChangeThatTheUserMayNotMakeIsKnownNotToBeApplied() {
    rig.apply(TABLE.formatted("shop"));
    rig.operator.run("GRANT LIST ON `/local` TO deploy");

    try (DatabaseSession session = rig.signIn("deploy", "Canary1!")) {
      var units = DatabasePlan.of(session, rig.load("tables: {}"), List.of(), false).units();

      assertThatThrownBy(() -> session.execute(units, session.inputsOf(units)))
          .hasMessageContainingAll("NOT_APPLIED", "lacks a right");
    }
    assertThat(rig.operator.tables()).containsExactly("shop/orders");
  }

  @Test
  void aGrantOnSeveralPathsThatIsDeniedMayHaveChangedSome() {
    rig.apply("topics: {a: {}, b: {}}");
    var denial = new Fault.Refuse(new Failure(StatusCode.UNAUTHORIZED, "Access denied"));
    rig.sandbox
        .controls()
        .interfere(request -> request.query().startsWith("GRANT") ? denial : Fault.NONE);

    assertThatThrownBy(() -> rig.run(List.of("GRANT LIST ON a TO deploy;")))
        .hasMessageContaining("NOT_APPLIED");
    assertThatThrownBy(() -> rig.run(List.of("GRANT LIST ON a, b TO deploy;")))
        .hasMessageContainingAll("UNKNOWN", "some of its paths");
  }

  @Test
  void readingEveryRowDoesNotShowTheOtherUsers() {
    rig.operator.run("CREATE USER other");
    rig.operator.run("GRANT USE ON `/local` TO deploy");

    try (DatabaseSession session = rig.signIn("deploy", "Canary1!")) {
      assertThat(Inspection.read(session, List.of()).common().getCoverageList())
          .filteredOn(one -> one.getKnowledge().getState() == ModelKnowledge.State.UNINSPECTED)
          .map(one -> one.getKind())
          .containsExactlyInAnyOrder(Kind.ROLE, Kind.ROLE_MEMBERSHIP);
      assertThatThrownBy(
              () -> DatabasePlan.of(session, rig.load("roles: {other: {}}"), List.of(), false))
          .hasMessageContaining("only to an administrator");
    }
  }
}

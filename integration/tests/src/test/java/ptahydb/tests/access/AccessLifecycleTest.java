package ptahydb.tests.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import ptahydb.tests.tables.Rig;
import ptahydb.wire.CommonObjectSupport.Kind;
import ptahydb.wire.ModelKnowledge;
import ptahydb.wire.ObjectOwner;
import ptahydb.wire.ObservedCommonObjects;
import ptahydb.workbench.cli.DatabasePlan;
import ptahydb.workbench.database.Inspection;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.reverse.GeneratedMigration;

/** Users, groups and permissions through their whole life, on the sandbox. */
class AccessLifecycleTest {
  private static final String PASSWORD = "Canary1!";
  private static final String ORDERS =
      "tables: {orders: {schema: shop, columns: {id: {type: Int64, primary: true}}}}\n";
  private static final String FIRST =
      ORDERS
          + """
          topics: {events: {}}
          roles:
            readers: {group: true}
            app: {login: true, password: 'Canary1!', member_of: [readers, METADATA-READERS]}
            batch: {member_of: [readers]}
          grants:
            rows: {role: readers, privileges: [select row, ydb.generic.list], on_table: shop.orders}
            directory: {role: app, privileges: [DESCRIBE SCHEMA], on_schema: shop}
            connect: {role: app, privileges: [CONNECT], on_database: true}
            events: {role: readers, privileges: [ALL], on_topic: events}
          """;
  private static final String SECOND =
      ORDERS
          + """
          topics: {events: {retention_period: PT2H}}
          roles:
            readers: {group: true}
            app: {password: Another1}
            batch: {login: true, member_of: [readers]}
          grants:
            rows: {role: readers, privileges: [SELECT ROW], on_table: shop.orders}
            events: {role: batch, privileges: [INSERT], on_topic: events}
          """;

  @AutoClose private final Rig rig = new Rig();

  @Test
  void createsChangesAndLeavesAloneWhatIsNotDeclared() {
    assertThat(statements(rig.apply(FIRST)))
        .containsExactly(
            "CREATE USER `app` PASSWORD $PTAH_SECRET_PASSWORD_APP;",
            "CREATE USER `batch` NOLOGIN;",
            "CREATE GROUP `readers`;",
            "CREATE TABLE `shop/orders` (",
            "CREATE TOPIC `events`;",
            "ALTER GROUP `METADATA-READERS` ADD USER `app`;",
            "ALTER GROUP `readers` ADD USER `app`;",
            "ALTER GROUP `readers` ADD USER `batch`;",
            "GRANT 'ydb.database.connect' ON `/local` TO `app`;",
            "GRANT 'ydb.granular.describe_schema' ON `shop` TO `app`;",
            "GRANT 'ydb.generic.list' ON `shop/orders` TO `readers`;",
            "GRANT 'ydb.granular.select_row' ON `shop/orders` TO `readers`;",
            "GRANT 'ydb.generic.full' ON `events` TO `readers`;");
    rig.signIn("app", PASSWORD).close();
    rig.operator.run("GRANT LIST ON `shop/orders` TO `someone@ldap`");

    assertThat(statements(rig.apply(SECOND)))
        .containsExactly(
            "REVOKE 'ydb.database.connect' ON `/local` FROM `app`;",
            "REVOKE 'ydb.granular.describe_schema' ON `shop` FROM `app`;",
            "REVOKE 'ydb.generic.list' ON `shop/orders` FROM `readers`;",
            "REVOKE 'ydb.generic.full' ON `events` FROM `readers`;",
            "ALTER GROUP `readers` DROP USER `app`;",
            "ALTER USER `app` NOLOGIN;",
            "ALTER USER `batch` LOGIN;",
            "ALTER TOPIC",
            "GRANT 'ydb.generic.write' ON `events` TO `batch`;");
    assertThatThrownBy(() -> rig.signIn("app", PASSWORD));

    assertThat(
            rig.apply(
                SECOND
                    + "revokes: {x: {role: someone@ldap, privileges: [LIST], on_table: shop.orders}}"))
        .isEqualTo("REVOKE 'ydb.generic.list' ON `shop/orders` FROM `someone@ldap`;");
    assertThat(
            statements(
                rig.apply(
                    "roles: {readers: {group: true}, batch: {login: true, member_of: readers}}")))
        .as("a drop takes its object's permissions with it")
        .containsExactly("DROP TOPIC `events`;", "DROP TABLE `shop/orders`;");
  }

  @Test
  void filesGoUpAndDownAndNeverHoldThePassword() {
    GeneratedMigration first = rig.generate(FIRST);
    assertThat(first.toString()).doesNotContain(PASSWORD);
    rig.run(first.up());
    assertThat(rig.plan(FIRST).preview()).isEmpty();

    GeneratedMigration second = rig.generate(SECOND);
    rig.run(second.up());
    assertThat(rig.plan(SECOND).preview()).isEmpty();
    rig.run(second.down());
    assertThat(rig.plan(FIRST).preview()).isEmpty();

    rig.run(first.down());
    ObservedCommonObjects left = rig.read().common();
    assertThat(left.getRolesList()).isEmpty();
    assertThat(left.getGrantsList())
        .noneMatch(grant -> List.of("app", "readers").contains(grant.getRole()));
  }

  @Test
  void yqlDeclaresTheSameAsYamlAndAnExportReadsBack() {
    rig.apply(
        """
        CREATE TABLE `shop/orders` (id Int64 NOT NULL, PRIMARY KEY (id));
        CREATE TOPIC events;
        CREATE USER app PASSWORD 'Canary1!';
        CREATE USER batch;
        ALTER USER batch WITH NOLOGIN;
        CREATE GROUP readers WITH USER app, batch;
        ALTER GROUP `METADATA-READERS` ADD USER app;
        GRANT SELECT ROW, 'list' ON `shop/orders` TO readers;
        GRANT DESCRIBE SCHEMA ON `/local/shop` TO app;
        GRANT CONNECT ON `/local` TO app;
        GRANT ALL PRIVILEGES ON events TO readers;
        """);
    rig.signIn("app", PASSWORD).close();

    assertThat(rig.plan(FIRST).preview()).isEmpty();
    assertThat(rig.export())
        .contains("GRANT 'ydb.generic.full' ON `events`")
        .doesNotContain("PASSWORD");
    assertThat(rig.plan(rig.export()).preview()).isEmpty();
  }

  @Test
  void aPasswordComesFromAVariableOrAsAHashAndAFailureDoesNotShowIt() {
    rig.environment.put("PTAH_SECRET_OF_ANN", PASSWORD);
    String hash = "{\"hash\":\"aGFzaA==\",\"salt\":\"c2FsdA==\",\"type\":\"argon2id\"}";
    assertThat(
            rig.apply(
                "CREATE USER ann PASSWORD $PTAH_SECRET_OF_ANN; CREATE USER bob HASH '"
                    + hash
                    + "';"))
        .isEqualTo(
            """
            CREATE USER `ann` PASSWORD $PTAH_SECRET_OF_ANN;
            CREATE USER `bob` PASSWORD $PTAH_SECRET_PASSWORD_BOB;\
            """);
    rig.signIn("ann", PASSWORD).close();
    assertThat(rig.sandbox.controls().applied().toString()).contains("`bob` HASH '" + hash);

    assertThatThrownBy(
            () -> rig.apply("roles: {eve: {login: true, password: \"x'; DROP USER ann; --\"}}"))
        .hasMessageContaining("the password holds a character")
        .hasMessageNotContaining("DROP USER ann");
    rig.signIn("ann", PASSWORD).close();
    assertThatThrownBy(() -> rig.apply("roles: {eve: {login: true, password: Steven1}}"))
        .hasMessageContaining("the password holds the user's name")
        .hasMessageNotContaining("Steven1");
  }

  @Test
  void aRevokeOnANewTableChangesNothingAndIsNotReversed() {
    String schema =
"""
tables:
  a: {columns: {id: {type: Int64, primary: true}}, comment: first}
  b: {columns: {id: {type: Int64, primary: true}}}
  held: {columns: {id: {type: Int64, primary: true}}}
views: {v: {body: SELECT id FROM a}}
roles: {g: {group: true}, h: {group: true}}
grants: {x: {role: g, privileges: [SELECT ROW], on_table: a}}
revokes:
  x: {role: g, privileges: [ERASE ROW, UPDATE ROW], on_table: a}
  y: {role: h, privileges: [ALL], on_table: a}
  z: {role: g, privileges: [ALL], on_table: b}
  w: {role: other, privileges: [LIST], on_table: held}
""";
    rig.operator.run("CREATE TABLE held (id Int64 NOT NULL, PRIMARY KEY (id))");
    rig.operator.run("GRANT LIST ON held TO other");
    GeneratedMigration files = rig.generate(schema);

    rig.run(files.up());
    assertThat(rig.plan(schema).preview()).isEmpty();
    rig.run(files.down());
    assertThat(Rig.heads(String.join("\n", files.down())))
        .filteredOn(head -> head.startsWith("GRANT"))
        .containsExactly("GRANT 'ydb.generic.list' ON held");

    assertThat(rig.steps(schema))
        .filteredOn(head -> head.startsWith("REVOKE"))
        .containsExactly("REVOKE 'ydb.generic.list' ON held");
    assertThatThrownBy(() -> rig.plan("grants: {x: {role: h, privileges: [LIST], on_table: b}}"))
        .hasMessageContaining("which this plan drops");
  }

  @Test
  void aViewThatIsMadeAgainKeepsItsGrants() {
    String schema = "CREATE VIEW v WITH (security_invoker = TRUE) AS SELECT %d AS n;";
    rig.apply(schema.formatted(1));
    rig.operator.run("GRANT SELECT ON v TO `odd \\`name\\` \\\\ here`");

    assertThat(rig.apply(schema.formatted(2)))
        .endsWith("GRANT 'ydb.generic.read' ON `v` TO `odd \\`name\\` \\\\ here`;");
  }

  @Test
  void whatYdbGivesWithASecretIsNotRevoked() {
    String schema =
        "roles: {g: {group: true}}\ngrants: {a: {role: g, privileges: [LIST], on_database: true}}\n";
    rig.environment.put("PTAH_SECRET_S", "value");
    rig.apply(schema);

    rig.apply(schema + "secrets: {s: {value_env: PTAH_SECRET_S}}");

    assertThat(rig.read().common().getGrantsList())
        .filteredOn(grant -> grant.getRole().equals("g") && grant.getTarget().getName().equals("s"))
        .singleElement()
        .matches(grant -> grant.getImplicit() && grant.getPrivilege().endsWith("describe_schema"));
  }

  @Test
  void aReadSaysWhoOwnsWhatAndWhatItWasNotAllowedToSee() {
    rig.apply(FIRST);
    ObservedCommonObjects whole = rig.read().common();
    assertThat(whole.getRolesOutOfScopeList()).contains("ADMINS", "root").doesNotContain("app");
    assertThat(whole.getObjectOwnersList())
        .map(owner ->
            owner.getObject().getKind() + " " + owner.getOwner() + " " + owner.hasOwnerCanLogin())
        .containsExactlyInAnyOrder(
            "database root true",
            "schema root@builtin false",
            "table root@builtin false",
            "topic root@builtin false");

    try (DatabaseSession limited = rig.signIn("app", PASSWORD)) {
      ObservedCommonObjects seen = Inspection.read(limited, List.of()).common();
      assertThat(seen.getCoverageList())
          .filteredOn(one -> one.getKnowledge().getState() == ModelKnowledge.State.UNINSPECTED)
          .map(one -> one.getKind())
          .containsExactlyInAnyOrder(Kind.ROLE, Kind.ROLE_MEMBERSHIP);
      assertThat(seen.getObjectOwnersList()).hasSize(4).noneMatch(ObjectOwner::hasOwnerCanLogin);
      assertThatThrownBy(() -> DatabasePlan.of(limited, rig.load(FIRST), List.of(), false))
          .hasMessageContainingAll("cannot decide about the role app", "select_row");
    }
  }

  @Test
  void olderLinesNameARootObjectAbsolutely() {
    try (var old = new Rig(Rig.OLDEST)) {
      assertThat(old.apply(FIRST))
          .contains("ON `/local/events`", "ON `/local/shop` ", "ON `shop/orders`");
    }
  }

  @Test
  void refusesByNameBeforeAnyWrite() {
    rig.apply("topics: {events: {}}");
    int writes = rig.writes();
    Map.of(
            "grants: {g: {role: a, privileges: [LIST], on_topic: events}}",
            "which this plan drops",
            "topics: {events: {}}\ngrants: {g: {role: a, privileges: [LIST], on_schema: nowhere}}",
            "nothing is there",
            ORDERS
                + "roles: {a: {}}\ngrants: {g: {role: a, privileges: [LIST], on_table: shop.order}}",
            "\"shop/order\": nothing is there",
            ORDERS + "roles: {a: {}}\ngrants: {g: {role: a, privileges: [LIST], on_schema: sho}}",
            "\"sho\": nothing is there",
            "topics: {events: {}}\nroles: {root: {member_of: nobody}}",
            "no such group")
        .forEach((schema, cause) ->
            assertThatThrownBy(() -> rig.apply(schema)).as(schema).hasMessageContaining(cause));
    assertThat(rig.writes()).isEqualTo(writes);
  }

  @Test
  void aGrantMadeAfterThePlanStillMakesItStale() {
    rig.apply(FIRST);
    DatabasePlan plan = rig.plan(SECOND);
    rig.operator.run("GRANT LIST ON events TO stranger");
    int writes = rig.writes();

    assertThatThrownBy(() -> rig.execute(plan.units())).hasMessageContaining("\"events\"");
    assertThat(rig.writes()).isEqualTo(writes);
  }

  /** The first line of each statement, and only the verb of one that other tests spell out. */
  private static List<String> statements(String plan) {
    return plan.lines()
        .filter(line -> Character.isUpperCase(line.isEmpty() ? ' ' : line.charAt(0)))
        .map(line -> line.startsWith("ALTER TOPIC") ? "ALTER TOPIC" : line)
        .toList();
  }
}

package ptahydb.plugin.rpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.kernel.Capabilities;
import ptahydb.plugin.wire.AccessObjects;
import ptahydb.plugin.wire.CommonObjects;
import ptahydb.wire.CommonObjectChange;
import ptahydb.wire.DeclaredCommonObjects;
import ptahydb.wire.SQLDiagnostic;
import ptahydb.wire.SQLSchema;

/** What YDB cannot hold of users, groups and grants, and what a schema file cannot say of them. */
class AccessRefusalsTest {
  private static final String TABLE = "CREATE TABLE `d/t` (id Int32 NOT NULL, PRIMARY KEY (id));";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          roles {name: 'app_user' inherit: true}                                      | lower-case ASCII
          roles {name: 'app' inherit: true superuser: true}                           | no superuser
          roles {name: 'app'}                                                         | remove inherit
          roles {name: 'app' inherit: true comment: 'x'}                              | no comment
          roles {name: 'g' inherit: true group: true login: true}                     | no login
          roles {name: 'g' inherit: true group: true password_declared: true}         | no password
          roles {name: 'a' inherit: true member_of: 'b'} roles {name: 'b' inherit: true} | "b" is not
          grants {role: 'PUBLIC' privileges: 'LIST' target {kind: 'database'}}        | no PUBLIC
          grants {role: 'a' privileges: 'UPDATE' target {kind: 'database'}}           | "UPDATE" is no YDB permission
          grants {role: 'a' privileges: 'LIST' target {kind: 'sequence' name: 's'}}   | on a sequence
          grants {role: 'a' privileges: 'LIST' target {kind: 'schema' name: '../x'}}  | no name YDB takes
          grants {role: 'a' privileges: 'LIST' columns: 'c' target {kind: 'table' name: 't'}} | single columns
          grants {role: 'a' privileges: 'LIST' with_grant_option: true target {kind: 'database'}} | ydb.access.grant
          grants {role: 'a' privileges: 'ALL' target {kind: 'database'}} grants {role: 'a' privileges: 'FULL' revoked: true target {kind: 'database'}} | both granted
          """)
  void validationNamesTheCause(String declared, String cause) {
    var checks = AccessObjects.checks(Served.parse(declared, DeclaredCommonObjects.class));

    assertThatThrownBy(() -> checks.forEach(Runnable::run)).hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          ALTER USER app NOLOGIN                            | UNDECLARED  | "app"
          CREATE GROUP g WITH USER app                      | UNDECLARED  | "app"
          GRANT LIST ON `d/other` TO a                      | UNDECLARED  | "d/other"
          CREATE USER a; CREATE GROUP a                     | INVALID     | already declared
          CREATE USER a; CREATE USER b; ALTER GROUP a ADD USER b | INVALID | no group
          CREATE GROUP g; ALTER GROUP g ADD USER g          | INVALID     | own member
          CREATE USER App                                   | INVALID     | lower-case
          CREATE USER a PASSWORD canary                     | INVALID     | in quotes
          CREATE USER a PASSWORD 'canary\\n'                 | INVALID     | one line
          CREATE USER a PASSWORD '$PTAH_SECRET_canary'      | INVALID     | without them
          CREATE USER a HASH 'canary'                       | INVALID     | JSON object
          CREATE USER a PASSWORD 'x' canary                 | SYNTAX      | one PASSWORD
          GRANT 'YDB.GENERIC.LIST' ON d TO a                | INVALID     | no YDB permission
          GRANT LIST ON `/local` TO a                       | INVALID     | names no database
          CREATE USER a; ALTER GROUP USERS DROP USER a      | UNSUPPORTED | takes no member out
          CREATE USER a; DROP USER a                        | UNSUPPORTED | DROP USER
          """)
  void aSchemaFileIsRefusedWithoutItsPassword(String text, SQLDiagnostic.Code code, String cause) {
    SQLDiagnostic refusal = Loads.read(TABLE + text).getDiagnostics(0);

    assertThat(refusal.getCode()).isEqualTo(code);
    assertThat(refusal.getMessage()).contains(cause).doesNotContain("canary");
  }

  @Test
  void theLastStatementOnAPermissionHolds() {
    SQLSchema schema =
        Loads.read(
            TABLE
                + "GRANT SELECT, LIST ON d TO a WITH GRANT OPTION; REVOKE GRANT OPTION FOR LIST ON d FROM a");

    assertThat(schema.getGrantsList())
        .map(grant ->
            grant.getRevoked()
                + " "
                + grant.getTarget().getKind()
                + " "
                + grant.getPrivilegesList())
        .containsExactly(
            "false schema [YDB.GENERIC.READ]", "true schema [YDB.GENERIC.LIST, YDB.ACCESS.GRANT]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          create_role {role {name: 'a' inherit: true password_declared: true} password: 'canary'} | written into the plan
          alter_role {desired {name: 'a'} changed: 'password' password_input {name: 'HOME'}}      | PTAH_SECRET_
          alter_role {desired {name: 'a'} changed: 'superuser'}                                   | only the login
          grant {role: 'a' privileges: 'LIST' target {kind: 'table' name: 't'}}                   | absolute path
          """)
  void renderingRefusesWhatItCannotWriteSafely(String change, String cause) {
    assertThatThrownBy(() ->
            CommonObjects.statements(
                Served.parse(change, CommonObjectChange.class), new Capabilities(Map.of())))
        .hasMessageContaining(cause)
        .hasMessageNotContaining("canary");
  }
}

package ptahydb.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AccessTest {
  private static final String TABLE = "CREATE TABLE `%s` (id Int32, PRIMARY KEY (id))";
  @AutoClose private final Client client = new Client();

  @Test
  void usersAndGroupsShareOneNamespaceAndShowInTheSystemViews() {
    client.run(
        "CREATE USER ann PASSWORD 'Secret1!'",
        "CREATE USER bob NOLOGIN",
        "CREATE GROUP staff WITH USER ann, bob",
        "ALTER GROUP staff ADD USER ann",
        "ALTER GROUP staff DROP USER bob");

    assertThat(client.run("SELECT Sid FROM `.sys/auth_users` WHERE NOT IsEnabled"))
        .contains("bob")
        .doesNotContain("ann");
    assertThat(groupsOf("ann")).contains("USERS", "staff");
    assertThat(groupsOf("bob")).contains("USERS").doesNotContain("staff");
    Map.of(
            "CREATE GROUP ann", "Account already exists",
            "CREATE USER ann", "User already exists",
            "CREATE USER app_user", "Name is not allowed",
            "CREATE USER eve PASSWORD 'a:b'", "unacceptable characters",
            "CREATE USER eve PASSWORD $PTAH_SECRET_EVE", "Unexpected token",
            "ALTER GROUP ann ADD USER bob", "Group not found",
            "ALTER GROUP staff ADD USER eve", "Member account not found",
            "DROP USER staff", "User not found")
        .forEach((query, answer) -> assertThat(client.attempt(query)).as(query).contains(answer));

    client.run("DROP GROUP staff", "DROP GROUP IF EXISTS staff");
    assertThat(groupsOf("ann")).doesNotContain("staff");
  }

  @Test
  void aPermissionIsAnEntryThatOnlyItsOwnNameRevokes() {
    client.run(
        TABLE.formatted("t"),
        "GRANT SELECT, SELECT ROW, 'list' ON t TO ann WITH GRANT OPTION",
        "REVOKE 'ydb.generic.read' ON `/local/t` FROM ann");
    assertThat(entries("t"))
        .containsExactly("ydb.granular.select_row", "ydb.generic.list", "ydb.access.grant");

    client.run("REVOKE GRANT OPTION FOR LIST ON t FROM ann");
    assertThat(entries("t")).containsExactly("ydb.granular.select_row");
    assertThat(client.attempt("GRANT 'YDB.GENERIC.LIST' ON t TO ann"))
        .contains("Unknown permission name");
    assertThat(client.attempt("GRANT ALL ON missing TO ann")).contains("Path does not exist");
  }

  @Test
  void olderLinesTakeNoBareNameAndNoLineTakesAPrefix() {
    try (var old = new Client("25.1.4.7", Map.of())) {
      old.run(
          TABLE.formatted("t"), TABLE.formatted("d/u"), "GRANT LIST ON `d/u`, `/local/t` TO ann");
      assertThat(old.attempt("GRANT LIST ON t TO ann")).contains("wrong path format 't'");
    }
    client.run(TABLE.formatted("d/u"));
    assertThat(client.attempt("PRAGMA TablePathPrefix('/local/d'); GRANT LIST ON u TO ann"))
        .contains("Path does not exist");
  }

  private String groupsOf(String member) {
    return client.run(
        "SELECT GroupSid FROM `.sys/auth_group_members` WHERE MemberSid = '" + member + "'u");
  }

  private List<String> entries(String table) {
    return client.describe(table).getSelf().getPermissionsList().stream()
        .flatMap(entry -> entry.getPermissionNamesList().stream())
        .toList();
  }
}

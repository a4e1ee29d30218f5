package ptahydb.database.inspect;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import ptahydb.database.connection.Connection;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.yql.Yql;
import tech.ydb.proto.ValueProtos.Value;

/**
 * The users and groups of a database, from its system views. No query names the column that holds a
 * password's hash, so none leaves the server.
 *
 * @param users whether each may log in
 */
public record Principals(
    SortedMap<String, Boolean> users, SortedSet<String> groups, List<Membership> memberships) {

  /** In place of the names that a read is limited to. */
  private static final List<String> ALL = List.of();

  public record Membership(String group, String member) {}

  /**
   * Unread for anyone but an administrator. The groups are read first, since YDB refuses those to
   * an ordinary user, and shows that user itself as if it were the only one.
   */
  static Known<Principals> read(Connection connection) {
    try {
      SortedSet<String> groups = groups(connection, ALL);
      return new Known.Present<>(
          new Principals(users(connection, ALL), groups, memberships(connection, ALL)));
    } catch (Refusal refusal) {
      refusal.rethrowIfUnavailable();
      return new Known.Unread<>(
          Reason.of(
              "%s; users and groups are shown only to an administrator who has ydb.granular.select_row on the database",
              refusal.reason()));
    }
  }

  public static SortedMap<String, Boolean> users(Connection connection, List<String> only) {
    SortedMap<String, Boolean> users = new TreeMap<>();
    for (Value row : rows(connection, "Sid, IsEnabled", "auth_users", where("Sid", only))) {
      users.put(row.getItems(0).getTextValue(), row.getItems(1).getBoolValue());
    }
    return users;
  }

  public static SortedSet<String> groups(Connection connection, List<String> only) {
    SortedSet<String> groups = new TreeSet<>();
    rows(connection, "Sid", "auth_groups", where("Sid", only))
        .forEach(row -> groups.add(row.getItems(0).getTextValue()));
    return groups;
  }

  public static List<Membership> memberships(Connection connection, List<String> only) {
    return rows(connection, "GroupSid, MemberSid", "auth_group_members", where("MemberSid", only))
        .stream()
        .map(row -> new Membership(row.getItems(0).getTextValue(), row.getItems(1).getTextValue()))
        .distinct()
        .sorted(Comparator.comparing(Membership::group).thenComparing(Membership::member))
        .toList();
  }

  private static String where(String column, List<String> only) {
    return only.isEmpty()
        ? ""
        : only.stream()
            .map(name -> Yql.text(name) + "u")
            .collect(joining(", ", " WHERE " + column + " IN (", ")"));
  }

  private static List<Value> rows(
      Connection connection, String columns, String view, String where) {
    return connection.systemView(view, columns, where).getRowsList();
  }
}

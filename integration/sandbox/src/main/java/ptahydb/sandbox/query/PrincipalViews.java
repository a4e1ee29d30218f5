package ptahydb.sandbox.query;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.ABORTED;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.UNAUTHORIZED;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.scheme.Principals;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.table.Row;
import ptahydb.sandbox.value.Bytes;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.YqlType;

/**
 * The system views that list users, groups and memberships. An ordinary user sees itself and no
 * group. They have no password column here.
 */
record PrincipalViews(SchemeTree tree) {
  private static final String ENABLED = "IsEnabled";

  Optional<H2Table.Relation> find(SchemePath path) {
    Principals principals = tree.principals();
    return switch (path.toString()) {
      case "/local/.sys/auth_users" ->
          view(
              path,
              List.of("Sid", ENABLED),
              principals.users().entrySet().stream()
                  .filter(user -> tree.ordinaryCaller().map(user.getKey()::equals).orElse(true))
                  .map(user -> List.of(Bytes.ofText(user.getKey()), user.getValue().enabled())));
      case "/local/.sys/auth_groups" ->
          view(path, List.of("Sid"), principals.groups().keySet().stream().map(List::of));
      case "/local/.sys/auth_group_members" ->
          view(
              path,
              List.of("GroupSid", "MemberSid"),
              principals.groups().entrySet().stream()
                  .flatMap(group ->
                      group.getValue().stream()
                          .map(member -> List.of(group.getKey(), Bytes.ofText(member)))));
      default -> Optional.empty();
    };
  }

  private Optional<H2Table.Relation> view(
      SchemePath path, List<String> names, Stream<List<?>> values) {
    Failure.refuseIf(
        !tree.callerReadsRows(),
        ABORTED,
        "Failed to resolve table `" + path + "` status: AccessDenied.");
    Failure.refuseIf(
        !path.name().equals("auth_users") && tree.ordinaryCaller().isPresent(),
        UNAUTHORIZED,
        "Administrator access is required");
    SequencedMap<String, YqlType> columns = new LinkedHashMap<>();
    for (String name : names) {
      columns.put(name, new YqlType.Maybe(name.equals(ENABLED) ? Primitive.BOOL : Primitive.UTF8));
    }
    List<Row> rows = values.map(row -> Row.of(names, row)).toList();
    return Optional.of(new H2Table.Relation(columns, List.of(), (_, _) -> rows.stream()));
  }
}

package ptahydb.workbench.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import ptahydb.wire.DeclaredCommonObjects;
import ptahydb.wire.Engine;
import ptahydb.wire.SQLGrant;
import ptahydb.wire.SQLRole;
import ptahydb.wire.ScopeSelection;
import ptahydb.workbench.host.Host;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Privilege;

/** The {@code roles}, {@code grants} and {@code revokes} of a YAML schema. */
final class YamlAccess {

  private YamlAccess() {}

  static void read(Host host, YamlEntry root, DeclaredCommonObjects.Builder common) {
    YamlTables.sorted(root, "roles")
        .forEach(entry -> common.addRoles(host.passwords().keep(role(entry))));
    for (String section : List.of("grants", "revokes")) {
      YamlTables.sorted(root, section)
          .forEach(
              entry -> common.addGrants(grant(host.engine(), entry, section.equals("revokes"))));
    }
  }

  private static SQLRole role(YamlEntry entry) {
    SQLRole role =
        SQLRole.newBuilder()
            .setName(entry.name())
            .setLogin(entry.flag("login", false))
            .setPassword(entry.text("password"))
            .setSuperuser(entry.flag("superuser", false))
            .setCreateDb(entry.flag("create_db", false))
            .setCreateRole(entry.flag("create_role", false))
            .setInherit(entry.flag("inherit", true))
            .setReplication(entry.flag("replication", false))
            .setComment(entry.text("comment"))
            .setGroup(entry.flag("group", false))
            .addAllMemberOf(entry.list("member_of").stream().distinct().toList())
            .build();
    if (role.getMemberOfList().contains(role.getName())) {
      throw entry.error("the role " + role.getName() + " cannot be a member of itself");
    }
    entry.take("struct_name");
    entry.finish("role " + role.getName(), Set.of());
    return role;
  }

  private static SQLGrant grant(Engine engine, YamlEntry entry, boolean revoked) {
    List<String> privileges = new ArrayList<>(entry.list("privilege"));
    privileges.addAll(entry.list("privileges"));
    List<Key> targets = targets(engine, entry);
    if (entry.text("role").isBlank() || privileges.isEmpty() || targets.size() != 1) {
      throw entry.error(entry.key() + " needs a role, privileges and one target, such as on_table");
    }
    SQLGrant grant =
        SQLGrant.newBuilder()
            .setRole(entry.text("role").strip())
            .addAllPrivileges(privileges.stream().map(one -> one.toUpperCase(Locale.ROOT)).toList())
            .setTarget(targets.getFirst().reference(engine.getId()))
            .setWithGrantOption(!revoked && entry.flag("with_option", false))
            .addAllColumns(entry.list("columns"))
            .setComment(entry.text("comment"))
            .setRevoked(revoked)
            .build();
    entry.take("struct_name");
    entry.finish(entry.key(), Set.of("on_function", "on_procedure"));
    return grant;
  }

  private static List<Key> targets(Engine engine, YamlEntry entry) {
    List<Key> targets = new ArrayList<>();
    if (entry.flag("on_database", false)) {
      targets.add(Key.object(Privilege.DATABASE, "", ""));
    }
    entry
        .optionalText("on_schema")
        .ifPresent(name -> targets.add(Key.object(Privilege.SCHEMA, "", name)));
    for (String kind : List.of(Key.TABLE, "sequence")) {
      entry
          .optionalText("on_" + kind)
          .ifPresent(name -> targets.add(YamlViews.qualified(kind, name)));
    }
    for (ScopeSelection selection : engine.getScopeSelectionsList()) {
      String kind = selection.getGrantObjectType().toLowerCase(Locale.ROOT);
      boolean bare = selection.getNaming() == ScopeSelection.Naming.DATABASE_WIDE;
      if (!kind.isEmpty()) {
        entry
            .optionalText("on_" + kind.replace(' ', '_'))
            .ifPresent(name ->
                targets.add(bare ? Key.object(kind, "", name) : YamlViews.qualified(kind, name)));
      }
    }
    return targets;
  }
}

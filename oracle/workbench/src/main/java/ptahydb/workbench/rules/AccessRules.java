package ptahydb.workbench.rules;

import static ptahydb.workbench.rules.CommonObjectRules.carried;
import static ptahydb.workbench.rules.CommonObjectRules.covered;
import static ptahydb.workbench.rules.Syntax.NOT_BLANK;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import ptahydb.wire.CommonObjectSupport.Kind;

/** Roles, memberships, owners, grants, and the ways in which a password may travel. */
final class AccessRules {
  private static final int MAX_REASON_BYTES = 300;

  private AccessRules() {}

  static void described(Field engine) {
    List<String> features = engine.texts("features");
    List<Field> kinds = engine.each("common_objects.kinds");
    for (String feature : List.of("schema.role-scope-reasons", "source.sql-role-passwords")) {
      engine.must(
          !features.contains(feature) || kinds.stream().anyMatch(kind -> kind.holds(Kind.ROLE)),
          "must carry roles under " + feature);
    }
    engine.must(
        !features.contains("planning.table-grants")
            || kinds.stream().anyMatch(kind -> kind.holds(Kind.GRANT)),
        "must carry grants under planning.table-grants");
  }

  static void declared(Target target, Field declared) {
    declared.uniqueBy("roles", "name").forEach(role -> role(target, role));
    declared.each("grants").forEach(grant -> grant(target, grant));
  }

  static void observed(Target target, Field observed) {
    covered(observed, Kind.ROLE, "roles", "roles_out_of_scope");
    covered(observed, Kind.GRANT, "grants");
    covered(observed, Kind.OBJECT_OWNER, "object_owners");
    covered(observed, Kind.ROLE_MEMBERSHIP, "memberships");
    Set<String> roles = observed.names("roles.name");
    observed.names("roles_out_of_scope");
    for (Field outside : observed.each("roles_out_of_scope")) {
      outside.must(!roles.contains(outside.text()), "must not be described too");
    }
    if (target.engine().getCommonObjects().getKindsList().contains(Kind.ROLE_MEMBERSHIP)) {
      observed.absent("beside independent memberships", "roles.member_of");
    }
    observed
        .uniqueBy("memberships", "group", "member")
        .forEach(one -> one.all(NOT_BLANK, "group", "member"));
    for (Field grant : observed.uniqueBy("grants", "role", "privilege", "target")) {
      object(grant.all(NOT_BLANK, "role", "privilege").at("target"));
    }
    for (Field owner : observed.uniqueBy("object_owners", "object")) {
      object(owner.all(NOT_BLANK, "owner").at("object"))
          .absent("on an owned object", "catalog", "path", "overload")
          .at("engine")
          .is(target.engine().getId());
    }
    target.needs("schema.role-scope-reasons", observed, "roles_out_of_scope_reason");
    observed.ifGiven(
        "roles_out_of_scope_reason",
        reason -> {
          observed.present("roles_out_of_scope");
          reason
              .matches(Syntax.LINE)
              .must(
                  !reason.text().endsWith(".")
                      && reason.text().getBytes(StandardCharsets.UTF_8).length <= MAX_REASON_BYTES,
                  "must be a clause of at most " + MAX_REASON_BYTES + " bytes");
        });
  }

  /** A reading of SQL is the one place for a password. */
  static void read(Target target, Field reply) {
    for (Field role : reply.each("roles")) {
      role.must(
          !target.offers("source.sql-role-passwords")
              || role.has("password") == role.has("password_declared"),
          "must have a password exactly when it declares one");
      role.must(
          role.text("password").codePoints().noneMatch(Character::isISOControl),
          "must have a password without control characters");
    }
    reply.absent(
        "on a grant that SQL declares",
        "grants.target.database",
        "grants.target.catalog",
        "grants.target.path");
  }

  static void change(Target target, Field change) {
    change.ifGiven("create_role", creation -> role(target, password(target, creation).at("role")));
    change.ifGiven(
        "alter_role",
        alteration -> role(target, password(target, alteration).present("changed").at("desired")));
    List.of("grant", "revoke").forEach(name -> change.ifGiven(name, grant -> grant(target, grant)));
  }

  static void tableGrants(Field table) {
    table.ifGiven(
        "current_grants",
        grants -> {
          table.present("current");
          grants.must(grants.has("complete") || !grants.has("grants"), "must be complete or empty");
          for (Field object : grants.each("grants.target")) {
            object.keeps(table.at("current"), "schema", "name").at("kind").is("table");
          }
        });
  }

  private static Field password(Target target, Field change) {
    target.needs("schema.password-inputs", change, "password_input");
    return target.offers("schema.password-inputs")
        ? change.absent("beside inputs", "password")
        : change;
  }

  private static void role(Target target, Field role) {
    carried(target, role, Kind.ROLE)
        .all(NOT_BLANK, "name")
        .absent("outside a reading of SQL", "password")
        .must(!role.names("member_of").contains(role.text("name")), "must not be its own member");
  }

  private static void grant(Target target, Field grant) {
    carried(target, grant, Kind.GRANT).present("privileges").all(NOT_BLANK, "role", "privileges");
    object(grant.at("target"));
  }

  private static Field object(Field reference) {
    return reference
        .all(NOT_BLANK, "kind")
        .must(reference.has("name") || reference.at("kind").holds("database"), "must have a name");
  }
}

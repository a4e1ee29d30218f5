package ptahydb.workbench.schema;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import ptahydb.wire.ObservedGrant;
import ptahydb.wire.SQLGrant;

/** One privilege of one role on one object, as Ptah tells grants apart and orders them. */
public record Privilege(String role, String name, Key object) implements Comparable<Privilege> {
  public static final String DATABASE = "database";
  public static final String SCHEMA = "schema";

  private static final Comparator<Privilege> ORDER =
      Comparator.comparing((Privilege one) -> one.object.kind())
          .thenComparing(one -> one.object.qualifiedName())
          .thenComparing(Privilege::object)
          .thenComparing(Privilege::role)
          .thenComparing(Privilege::name);

  public Privilege {
    role = role.strip();
    name = name.strip().toUpperCase(Locale.ROOT);
  }

  public static Privilege of(ObservedGrant grant) {
    return new Privilege(grant.getRole(), grant.getPrivilege(), Key.of(grant.getTarget()));
  }

  public static Stream<Privilege> of(List<SQLGrant> grants, boolean revoked) {
    return grants.stream()
        .filter(grant -> grant.getRevoked() == revoked)
        .flatMap(grant ->
            grant.getPrivilegesList().stream()
                .map(name -> new Privilege(grant.getRole(), name, Key.of(grant.getTarget()))));
  }

  /** A grant on the database lies in no schema, so any selection leaves it out. */
  public static boolean within(List<String> schemas, Key object) {
    return !object.kind().equals(DATABASE)
        && Key.isSelected(schemas, object.kind().equals(SCHEMA) ? object.name() : object.schema());
  }

  public SQLGrant.Builder grant(String engine) {
    return SQLGrant.newBuilder()
        .setRole(role)
        .addPrivileges(name)
        .setTarget(object.reference(engine));
  }

  @Override
  public int compareTo(Privilege other) {
    return ORDER.compare(this, other);
  }
}

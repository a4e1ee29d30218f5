package ptahydb.sandbox.query;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.UNSUPPORTED;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Flag;
import ptahydb.sandbox.core.Line;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.scheme.Permission;
import ptahydb.sandbox.scheme.SchemeObject;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.yql.ObjectStatement;
import tech.ydb.proto.scheme.SchemeOperationProtos.Entry;
import tech.ydb.proto.scheme.SchemeOperationProtos.PermissionsAction;

/** Secrets. No call returns a value, and YDB records no dependency on one. */
public final class Secrets extends ObjectKeeper<Secrets.Secret> {

  private static final int ENTRY_NUMBER = 25;

  /** The value holds a char for each byte. */
  public record Secret(String value) implements SchemeObject {
    @Override
    public Entry.Type entryType() {
      return Entry.Type.UNRECOGNIZED;
    }

    @Override
    public int entryNumber() {
      return ENTRY_NUMBER;
    }

    @Override
    public boolean inheritsRights() {
      return false;
    }
  }

  Secrets(SchemeTree tree, Release release) {
    super(tree, release, Secret.class);
  }

  @Override
  void requireSupport(ObjectStatement statement) {
    Failure.refuseIf(release.before(Line.V25_3), GENERIC_ERROR, "Unexpected token 'SECRET'");
    Failure.refuseIf(
        !release.has(Flag.SECRETS),
        UNSUPPORTED,
        "Secrets are disabled. Please contact your system administrator to enable it");
  }

  @Override
  Secret define(
      ObjectStatement statement, Map<String, SettingValue> options, Optional<Secret> held) {
    var secret = new Secret((String) take(options, "VALUE").as(Primitive.STRING));
    requireNone(options);
    return secret;
  }

  /** Whoever may describe the directory gets that right on the secret itself. */
  @Override
  void created(SchemePath path) {
    List<PermissionsAction> copies =
        tree.describe(path.parent()).getEffectivePermissionsList().stream()
            .filter(entry ->
                entry.getPermissionNamesList().stream()
                    .anyMatch(name -> Permission.named(name).describes()))
            .map(entry ->
                entry.toBuilder()
                    .clearPermissionNames()
                    .addPermissionNames(Permission.DESCRIBE_SCHEMA.fullName()))
            .map(entry -> PermissionsAction.newBuilder().setGrant(entry).build())
            .toList();
    tree.modifyPermissions(path, false, copies);
  }
}

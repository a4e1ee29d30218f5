package ptahydb.workbench.host;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import io.grpc.MethodDescriptor;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ptahydb.wire.CommonObjectSupport;
import ptahydb.wire.CompareModelsRequest;
import ptahydb.wire.ComparisonIdentifiers;
import ptahydb.wire.DatabaseContext;
import ptahydb.wire.Engine;
import ptahydb.wire.IdentifierRules;
import ptahydb.wire.ReleaseLine;
import ptahydb.workbench.Failure;

/** The server that offline calls reason about: a connected one, or a release line. */
public final class Target {

  private static final List<String> PROFILE_FIELDS =
      List.of("engine", "target_features", "identifiers");

  private final Host host;
  private final Map<String, Boolean> capabilities;
  private final String databasePath;
  private final Optional<DatabaseContext> context;
  private final List<String> rotations;

  /** Any message with all the profile's fields would do; requests copy theirs from it by name. */
  private final CompareModelsRequest profile;

  Target(
      Host host,
      IdentifierRules rules,
      Map<String, Boolean> capabilities,
      String databasePath,
      Optional<DatabaseContext> context,
      List<String> rotations) {
    this.rotations = rotations;
    this.host = host;
    this.capabilities = capabilities;
    this.databasePath = databasePath;
    this.context = context;
    this.profile =
        CompareModelsRequest.newBuilder()
            .setEngine(host.engine().getId())
            .addAllTargetFeatures(host.engine().getFeaturesList().stream().sorted().toList())
            .setIdentifiers(ComparisonIdentifiers.newBuilder().setRules(rules))
            .build();
  }

  /** The release line a version selects, or without one the engine's defaults. */
  public static Target offline(Host host, Optional<String> serverVersion) {
    Engine engine = host.engine();
    return new Target(
        host,
        engine.getIdentifiers(),
        serverVersion
            .map(version -> lineOf(engine, version).getCapabilitiesMap())
            .orElse(engine.getDefaultCapabilitiesMap()),
        "",
        Optional.empty(),
        List.of());
  }

  /** The same server, for a command that was given these --rotate-secret values. */
  public Target rotating(List<String> secrets) {
    return new Target(
        host, profile.getIdentifiers().getRules(), capabilities, databasePath, context, secrets);
  }

  public List<String> rotations() {
    return rotations;
  }

  /** Calls a service, filling in those facts of the target that its request has a field for. */
  @SuppressWarnings("unchecked") // A message's builder builds that message's type.
  public <Q extends Message, R> R call(MethodDescriptor<Q, R> method, Q request) {
    Message.Builder filled = request.toBuilder();
    Descriptor type = request.getDescriptorForType();
    for (String name : PROFILE_FIELDS) {
      FieldDescriptor field = type.findFieldByName(name);
      if (field != null) {
        filled.setField(
            field, profile.getField(CompareModelsRequest.getDescriptor().findFieldByName(name)));
      }
    }
    FieldDescriptor map = type.findFieldByName("capabilities");
    if (map != null) {
      // Each map field has an entry type of its own, so entries cannot be copied.
      Descriptor entry = map.getMessageType();
      capabilities.forEach((name, on) ->
          filled.addRepeatedField(
              map,
              filled
                  .newBuilderForField(map)
                  .setField(entry.findFieldByName("key"), name)
                  .setField(entry.findFieldByName("value"), on)
                  .build()));
    }
    return host.call(method, (Q) filled.build());
  }

  public Host host() {
    return host;
  }

  public Engine engine() {
    return host.engine();
  }

  /** Empty without a connection. */
  public String databasePath() {
    return databasePath;
  }

  public Optional<DatabaseContext> context() {
    return context;
  }

  public Map<String, Boolean> capabilities() {
    return capabilities;
  }

  /** Whether objects of a kind travel to and from this engine as common objects. */
  public boolean carries(CommonObjectSupport.Kind kind) {
    return engine().getCommonObjects().getKindsList().contains(kind);
  }

  public boolean carriesCommonObjects() {
    return engine().hasCommonObjects();
  }

  public boolean has(String capability) {
    return capabilities.getOrDefault(capability, false);
  }

  /** A capability that is not stated is unknown, which is not the same as lacking it. */
  public boolean lacks(String capability) {
    return !capabilities.getOrDefault(capability, true);
  }

  private static ReleaseLine lineOf(Engine engine, String version) {
    return engine.getReleaseLinesList().stream()
        .filter(line -> (version + ".").startsWith(line.getLine() + "."))
        .max(Comparator.comparingInt(line -> line.getLine().length()))
        .orElseThrow(() ->
            new Failure(
                "--server-version %s is on none of the provider's release lines %s",
                version, engine.getReleaseLinesList().stream().map(ReleaseLine::getLine).toList()));
  }
}

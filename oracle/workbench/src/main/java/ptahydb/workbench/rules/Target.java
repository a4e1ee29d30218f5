package ptahydb.workbench.rules;

import static java.util.stream.Collectors.toMap;

import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ptahydb.wire.Description;
import ptahydb.wire.Engine;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.wire.ValueModel;

/** The engine that one message is about, with its models and the features in force. */
final class Target {
  private final Description description;
  private final Engine engine;
  private final Field message;
  private final Set<String> targetFeatures;
  private final Map<Representation, Map<String, ValueModel>> models =
      new EnumMap<>(Representation.class);
  private final Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());

  Target(Description description, Engine engine, Field message) {
    this.description = description;
    this.engine = engine;
    this.message = message;
    this.targetFeatures =
        message.defines("target_features") ? message.names("target_features") : Set.of();
    for (ValueModel model : engine.getValueModelsList()) {
      models
          .computeIfAbsent(model.getRepresentation(), _ -> new HashMap<>())
          .put(model.getKind(), model);
    }
  }

  /** The target that a message names by its {@code engine} and {@code target_features}. */
  static Target namedBy(Field message, Description description) {
    Map<String, Engine> engines =
        description.getEnginesList().stream().collect(toMap(Engine::getId, engine -> engine));
    Engine engine = message.at("engine").lookUp(engines, "the id of a described engine");
    if (message.defines("target_features")) {
      for (Field feature : message.each("target_features")) {
        feature.among(engine.getFeaturesList(), "a feature of the engine");
      }
    }
    return new Target(description, engine, message);
  }

  /** The message that named this target: the request, for every offline call. */
  Field message() {
    return message;
  }

  String providerId() {
    return description.getProviderId();
  }

  Engine engine() {
    return engine;
  }

  /** The service of the engine that a field names by its id. */
  Field service(String list, Field id) {
    Field described = Field.root("the described engine", engine);
    return id.lookUp(
        Field.distinct(described.each(list), service -> service.text("id")),
        "the id of one of the engine's " + list);
  }

  Map<String, ValueModel> models(Representation representation) {
    return models.getOrDefault(representation, Map.of());
  }

  ValueModel model(Field kind, Representation representation) {
    return kind.lookUp(models(representation), "the kind of a " + representation + " model");
  }

  /** Each kind has a model in each of the representations. */
  void modelled(List<Field> kinds, Representation... representations) {
    for (Representation representation : representations) {
      kinds.forEach(kind -> model(kind, representation));
    }
  }

  /** A model that travels in a message is the described one, whole. */
  Field describedModel(Field model, Representation representation) {
    return model.must(
        model.holds(model(model.at("kind"), representation)), "must equal the described model");
  }

  boolean providerLists(String feature) {
    return description.getFeaturesList().contains(feature);
  }

  /** Whether the description lists a feature at every level where the contract wants it. */
  boolean offers(String feature) {
    return FeatureRules.offered(description, engine, feature);
  }

  /** Whether a feature is offered and the message's target features hold it too. */
  boolean negotiated(String feature) {
    return offers(feature) && targetFeatures.contains(feature);
  }

  Set<String> targetFeatures() {
    return targetFeatures;
  }

  /** The fields at these paths are set only when the feature is offered. */
  void needsOffer(String feature, Field owner, String... paths) {
    if (!offers(feature)) {
      owner.absent("without " + feature, paths);
    }
  }

  /** The fields at these paths are set only when the feature is negotiated. */
  void needs(String feature, Field owner, String... paths) {
    if (!negotiated(feature)) {
      owner.absent("without " + feature, paths);
    }
  }

  /** False for a message instance met before, such as the coverage that all tables share. */
  boolean firstVisit(Field field) {
    return visited.add(field.value());
  }
}

package ptahydb.plugin.transport;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import ptahydb.kernel.Refusal;
import ptahydb.wire.ValueModel;

/** {@code models.references}: a described model travels as the four fields that name it. */
final class ModelReferences {
  private static final Occurrences<ValueModel> MODELS =
      new Occurrences<>(ValueModel.class, ValueModel.getDescriptor());

  private final Map<ValueModel, ValueModel> byReference = new HashMap<>();

  ModelReferences(List<ValueModel> described) {
    described.forEach(model -> byReference.put(referenceTo(model), model));
  }

  <M extends Message> M resolve(M message) {
    return MODELS.replace(
        message,
        model -> {
          ValueModel whole = model.getDefinitionJson().isEmpty() ? byReference.get(model) : model;
          if (whole == null) {
            throw Refusal.invalid(
                "the reference to model %s of version %s matches no model this provider describes",
                name(model.getKind()), number(Integer.toUnsignedLong(model.getSchemaVersion())));
          }
          return whole;
        });
  }

  /** A model that was not described stays whole, since the host could not look it up. */
  <M extends Message> M refer(M message) {
    if (byReference.isEmpty()) {
      return message;
    }
    return MODELS.replace(
        message,
        model -> {
          ValueModel reference = referenceTo(model);
          return model.equals(byReference.get(reference)) ? reference : model;
        });
  }

  private static ValueModel referenceTo(ValueModel model) {
    return ValueModel.newBuilder()
        .setKind(model.getKind())
        .setRepresentation(model.getRepresentation())
        .setSchemaVersion(model.getSchemaVersion())
        .setDefinitionSha256(model.getDefinitionSha256())
        .build();
  }
}

package ptahydb.kernel.type;

import java.util.Optional;

/** The four stored fields that hold a whole number. */
enum IntegerField {
  INT32,
  UINT32,
  INT64,
  UINT64;

  boolean signed() {
    return this == INT32 || this == INT64;
  }

  Stored store(long bits) {
    return switch (this) {
      case INT32 -> new Stored.Int32((int) bits);
      case UINT32 -> new Stored.Uint32((int) bits);
      case INT64 -> new Stored.Int64(bits);
      case UINT64 -> new Stored.Uint64(bits);
    };
  }

  Optional<Long> load(Stored stored) {
    return switch (stored) {
      case Stored.Int32(int value) when this == INT32 -> Optional.of((long) value);
      case Stored.Uint32(int bits) when this == UINT32 -> Optional.of(Integer.toUnsignedLong(bits));
      case Stored.Int64(long value) when this == INT64 -> Optional.of(value);
      case Stored.Uint64(long bits) when this == UINT64 -> Optional.of(bits);
      default -> Optional.empty();
    };
  }
}

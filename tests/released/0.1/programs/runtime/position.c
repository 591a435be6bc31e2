typedef struct Position { float x, y; } Position;
TN_DESCRIBE(Position, TN_ASPECT, TN_FIELD(Position, x, TN_NUMBER), TN_FIELD(Position, y, TN_NUMBER));

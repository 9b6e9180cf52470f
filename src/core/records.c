#include "core/records.h"

#include <string.h>

_Static_assert(sizeof(LimnViewRecord) == LIMN_VIEW_TEXELS * sizeof(LimnVec4), "view layout");
_Static_assert(sizeof(LimnCellRecord) == LIMN_CELL_TEXELS * sizeof(LimnVec4), "cell layout");
_Static_assert(sizeof(LimnPieceRecord) == LIMN_PIECE_TEXELS * sizeof(LimnVec4), "piece layout");
_Static_assert(sizeof(LimnBoneRecord) == LIMN_BONE_TEXELS * sizeof(LimnVec4), "bone layout");

bool limn_records_reset(LimnRecords *records) {
	records->count = 0;
	limn_records_add(records, NULL, LIMN_MAX_VIEWS * sizeof(LimnViewRecord));
	return records->count > 0;
}

int limn_records_add(LimnRecords *records, const void *bytes, size_t size) {
	size_t texels = (size + sizeof(LimnVec4) - 1) / sizeof(LimnVec4);
	int at = records->count;
	if (texels > (size_t)((LIMN_MAX_RECORD_ROWS << LIMN_RECORDS_SHIFT) - at) ||
	    !LIMN_RESIZE(*records, at + (int)texels))
		return 0;
	memset(records->items + at, 0, texels * sizeof(LimnVec4));
	if (bytes)
		memcpy(records->items + at, bytes, size);
	return at;
}

/* What Limn adds to the editor. In a game, both calls do nothing. */
#pragma once

void limn_editor_start(void);
void limn_editor_stop(void);

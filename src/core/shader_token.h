/* Splits preprocessed Godot shader code into tokens, with its brackets paired. */
#pragma once

#include "core/array.h"

#define LIMN_SHADER_OUT_OF_MEMORY "there is not enough memory to read the shader"

typedef enum LimnTokenKind {
	LIMN_TOKEN_BLANK, /* white space, a comment, an include marker or a byte order mark */
	LIMN_TOKEN_WORD,
	LIMN_TOKEN_LITERAL,
	LIMN_TOKEN_SYMBOL,
	LIMN_TOKEN_INVALID,
} LimnTokenKind;

/* Tokens refer to each other by index, where 0 is none. */
typedef struct LimnToken {
	const char *text; /* borrowed from the code; not NUL-terminated */
	int length;
	LimnTokenKind kind;
	int name;       /* the first token that is the same word */
	int parent;     /* the innermost open bracket; for a closing bracket, the one it closes */
	int last;       /* an opening bracket's closing one; any other token's own index */
	int argument;   /* how many of the parent's commas come before it */
	bool is_member; /* a struct member or a swizzle, which is no variable's name */
} LimnToken;

/* The first and last tokens are empty blanks, so every other one has two neighbours. */
typedef LIMN_ARRAY(LimnToken) LimnTokens;

/* The token that `text`, which must not be empty, begins with: only its text, length and kind. */
LimnToken limn_token_scan(const char *text);

/* out_tokens must be zeroed; LIMN_FREE releases it, after a failure too. Returns NULL, or static
 * text that says what is wrong; the tokens up to that point are then there, but not linked. */
const char *limn_tokens_create(LimnTokens *out_tokens, const char *code);

/* choices: separated by single spaces. */
bool limn_token_is(const LimnToken *token, const char *choices);

// A C compiler for Wine. It hands its arguments to Linux's MinGW, which makes real Windows programs.

#include <stdio.h>
#include <windows.h>

// A Linux program cannot write to Wine's pipes, so its messages go through a file.
#define SCRIPT "cd \"$1\" && exec 2>\"$2\" && shift 2 && exec x86_64-w64-mingw32-gcc \"$@\""

static void *wine_function(const char *dll, const char *name) {
    return GetProcAddress(GetModuleHandleA(dll), name);
}

static char *linux_path(const wchar_t *path) {
    char *(*convert)(const wchar_t *) = wine_function("kernel32", "wine_get_unix_file_name");
    return convert(path);
}

static char *linux_word(const wchar_t *word) {
    if (word[0] && word[1] == L':') {
        return linux_path(word);
    }
    int size = WideCharToMultiByte(CP_UTF8, 0, word, -1, NULL, 0, NULL, NULL);
    char *text = malloc(size);
    WideCharToMultiByte(CP_UTF8, 0, word, -1, text, size, NULL, NULL);
    for (char *at = text; (at = strchr(at, '\\')); at++) {
        *at = '/';
    }
    return text;
}

int wmain(int count, wchar_t **arguments) {
    wchar_t folder[MAX_PATH], messages[MAX_PATH];
    GetTempPathW(MAX_PATH, folder);
    GetTempFileNameW(folder, L"cc", 0, messages);

    char *start[] = {"/bin/sh", "-c", SCRIPT, "sh", linux_path(L"."), linux_path(messages)};
    char **words = calloc(ARRAYSIZE(start) + count, sizeof *words);
    memcpy(words, start, sizeof start);
    for (int index = 1; index < count; index++) {
        words[ARRAYSIZE(start) + index - 1] = linux_word(arguments[index]);
    }
    int (*spawn)(char **, int wait) = wine_function("ntdll", "__wine_unix_spawnvp");
    int status = spawn(words, TRUE);

    FILE *file = _wfopen(messages, L"r");
    for (int byte; (byte = fgetc(file)) != EOF;) {
        fputc(byte, stderr);
    }
    fclose(file);
    DeleteFileW(messages);
    return status;
}

#!/bin/sh
# csc.sh DOTNET ARGUMENT...: runs the C# compiler of the newest SDK against its standard library.
# `dotnet build` would need a project and NuGet, and would take several times as long.
set -eu
dotnet=$1
shift

# The last line is such as `10.0.100 [/usr/lib/dotnet/sdk]`.
sdk=$("$dotnet" --list-sdks | tail -n 1)
version=${sdk%% *}
root=${sdk#*[}
root=${root%/sdk]}
for library in "$root/packs/Microsoft.NETCore.App.Ref/${version%%.*}".*/ref/*; do :; done
for assembly in "$library"/*.dll; do
    set -- "$@" "-reference:$assembly"
done
exec "$dotnet" "$root/sdk/$version/Roslyn/bincore/csc.dll" -nologo "$@"

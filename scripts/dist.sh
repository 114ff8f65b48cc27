#!/bin/sh
# Builds dist/ anew: an archive for each platform, and their checksums.
# Usage: dist.sh VERSION OS/ARCH...
set -eu
cd "$(dirname "$0")/.."

version=$1
shift
case $version in
"" | *[!A-Za-z0-9.+-]*)
	echo "\"$version\" is not a version. Give one: make dist VERSION=v1.2.3" >&2
	exit 2
	;;
esac

export CGO_ENABLED=0
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir "$stage/completions" "$stage/dist"
for shell in bash zsh fish; do
	bin/browserbroker completion $shell --home "$stage" >"$stage/completions/browserbroker.$shell"
done

for platform; do
	name="browserbroker_${version}_${platform%/*}_${platform#*/}"
	mkdir "$stage/$name"
	GOOS=${platform%/*} GOARCH=${platform#*/} "${GO:-go}" build -trimpath -ldflags "-s -w -X main.release=$version" \
		-o "$stage/$name/browserbroker" ./cmd/browserbroker
	cp -R LICENSE README.md docs "$stage/completions" "$stage/$name"
	tar -C "$stage" -czf "$stage/dist/$name.tar.gz" "$name"
done

sum=sha256sum
command -v $sum >/dev/null || sum="shasum -a 256"
(cd "$stage/dist" && $sum ./*.tar.gz >SHA256SUMS)
rm -rf dist
mv "$stage/dist" dist
cat dist/SHA256SUMS

// What `import … from 'wavesmith/generator'` gives. It stands apart since it loads ts-morph.
export * from '@wavesmith/generator';
